# SPDX-License-Identifier: GPL-3.0-or-later
"""A profile that has been through an editor gives the same report."""
import codecs
from dataclasses import replace

from .fixture import SITES, ReportTest
from .inputs import Call, profile


class SavedProfiles(ReportTest):
    def test_blanks_change_nothing(self) -> None:
        sites = [*SITES[:2], replace(SITES[2], spared=3), replace(SITES[3], file="")]
        self.build(sites)
        clean = profile(sites, calls=[Call(7, allocations=5)], outside=(1, 2))
        self.write("run", clean)
        expected = self.report("app", "run", "--json")
        for name, saved in {
                "blank last line": clean + b"\n", "last line of spaces": clean + b"  \t \n ",
                "no last newline": clean[:-1], "spaces in its place": clean[:-1] + b"  ",
                "blank lines": clean.replace(b"\n", b"\n \n"), "trailing spaces": clean.replace(b"\n", b"  \n"),
                "trailing tabs": clean.replace(b"\n", b" \t \n"), "carriage returns": clean.replace(b"\n", b"\r"),
                "from Windows": codecs.BOM_UTF8 + clean.replace(b"\n", b" \r\n")[:-2]}.items():
            with self.subTest(name):
                self.write("run", saved)
                self.assertEqual(self.report("app", "run", "--json"), expected)

    def test_unknown_lines_are_skipped(self) -> None:
        expected = self.report("app", "run")
        self.write("run", profile(SITES).replace(b"\nsite", b"\nnovelty\t1\nsite"))
        self.assertEqual(self.report("app", "run"), expected)

    def test_a_cut_within_the_last_line_is_still_seen(self) -> None:
        self.write("run", profile([replace(SITES[1], id=number) for number in range(1, 13)])[:-2])
        self.assert_refused("truncated profile", "app", "run")
