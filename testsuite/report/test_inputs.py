# SPDX-License-Identifier: GPL-3.0-or-later
"""The files that the command reads: of every kind, of earlier versions, broken, and fuzzed."""
import json
import os
import random
import subprocess
from collections.abc import Callable, Iterable

from unheap_report.document import render_json
from unheap_report.errors import InputError
from unheap_report.profile import parse_profile
from unheap_report.remarks import Remark, parse_remarks, read_remarks
from unheap_report.sites import Report, Site
from unheap_report.text import render_text
from unheap_report.views import Query, select

from .fixture import HERE, SITES, ReportTest
from .inputs import Example, elf, profile, remarks_chunk

FUZZING_ROUNDS = int(os.environ.get("FUZZING_ROUNDS", 3000))
READELF_ROUNDS = FUZZING_ROUNDS // 20  # Each starts a process or two.


def without_new_keys(new: object, old: object) -> object:
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_new_keys(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_keys, new, old))
    return new


def sites_of(remarks: Iterable[Remark]) -> list[Site]:
    return [Site(remark.id, [remark], None) for remark in remarks]


class Inputs(ReportTest):
    def test_version_1_stays_readable(self) -> None:
        self.write("app", elf((HERE / "version-1/remarks").read_bytes()))
        self.write("run", (HERE / "version-1/profile").read_bytes())
        released = json.loads((HERE / "version-1/report.json").read_text())
        self.assertEqual(without_new_keys(self.document("app", "run", "--all"), released), released)

    def test_crlf_a_byte_order_mark_and_additions_change_nothing(self) -> None:
        expected = self.report("app", "run")
        self.write("run", b"\xef\xbb\xbf" + profile(SITES).replace(b"\n", b"\r\n") + b"\r\n")
        self.assertEqual(self.report("app", "run"), expected)
        self.write("run", profile(SITES).replace(b"\n", b"\tmore\n").replace(b"process", b"novelty"))
        self.assertEqual(self.report("app", "run"), expected)

    def test_bad_profiles(self) -> None:
        good = profile(SITES)
        for contents, cause in [
                (b"", "truncated profile: the file is empty"), (good[:-20], "truncated profile"),
                (b"%PDF-1.4", "not an unheap profile"), (good + good, "damaged profile: line 8 is the end"),
                (good.replace(b"\t1\n", b"\t2\n", 1), "newer profile: it has version 2"),
                (good.replace(b"\t250\t", b"\t-250\t"), "damaged profile: line 5 is not a valid site"),
                (good.replace(b"end\t4", b"end\t5"), "damaged profile: line 8 states another number"),
                (profile(SITES + SITES), "damaged profile: line 8 repeats"),
                (profile([Example(99, allocations=1)], ["/bin/other"]), "foreign profile: it comes from /bin/other")]:
            with self.subTest(cause):
                self.write("bad", contents)
                self.assert_refused(f"bad: {cause}", "app", "run", "bad")
        self.assert_refused("absent: No such file", "app", "absent")
        self.assert_refused(".: Is a directory", "app", ".")

    def test_every_cut_is_called_truncated(self) -> None:
        whole = profile(SITES)
        for size in range(len(whole.rstrip())):
            self.assertRaisesRegex(InputError, "truncated", parse_profile, "run", whole[:size])

    def test_bad_programs(self) -> None:
        chunk = remarks_chunk(SITES)
        for contents, cause in [
                (b"", "the file is empty"), (b"int main;", "not an ELF"), (b"#!/bin/sh", "a script"),
                (profile(SITES), "this is a profile"), (elf(chunk)[:-9], "truncated"),
                (elf(b""), "no recorded remarks"), (elf(chunk[:-30]), "truncated remarks"),
                (elf(chunk.replace(b"\0002\0", b"\0003\0", 1)), "newer remarks: they have version 3"),
                (elf(chunk.replace(b"scalars", b"nowhere")), "damaged remarks")]:
            with self.subTest(cause):
                self.write("bad", contents)
                self.assert_refused(f"bad: {cause}", "bad")

    def test_bad_options(self) -> None:
        self.assert_refused("not a positive whole number", "app", "--top", "0")
        self.assert_refused("need a PROFILE", "app", "--compare", "run")
        self.assert_refused("does not go with", "app", "--html", "page", "--json")
        self.assert_refused("absent/page: No such file", "app", "--html", "absent/page")
        self.assert_refused("run: --html would overwrite", "app", "--html", "run")
        self.assertEqual((self.folder / "run").read_bytes(), profile(SITES))

    def fuzz(self, seed: bytes, parse: Callable[[bytes], list[Site]], rounds: int = FUZZING_ROUNDS) -> None:
        """Each mutant is refused with an InputError, or gives a report whose JSON is valid."""
        numbers = random.Random(1)
        query = Query("site", "allocations", [], [], [], [], [], 0, None, True)
        accepted = 0
        for _ in range(rounds):
            mutant = bytearray(seed)
            for _ in range(numbers.randint(1, 3)):
                start = numbers.randint(0, len(mutant))
                stop = start + numbers.choice([0, 1, 1, 1, numbers.randrange(200)])
                mutant[start:stop] = numbers.choice([
                    b"", numbers.randbytes(1), bytes([numbers.choice(b"\0\t\n\r,%09-\xff")]), 2 * mutant[start:stop]])
            try:
                view = select(Report("app", ["run"], [], parse(bytes(mutant))), query)
            except InputError:
                continue
            accepted += 1
            self.assertEqual(len(json.loads("".join(render_json(view)))["rows"]), len(view.sites))
            self.assertNotIn("\0", "".join(render_text(view)))
        self.assertTrue(0 < accepted < rounds)

    def sites_in_binary(self, data: bytes) -> list[Site]:
        self.write("mutant", data)
        return sites_of(read_remarks(str(self.folder / "mutant")))

    def test_fuzzed_profiles(self) -> None:
        self.fuzz(profile(SITES), lambda data: [Site(site_id, [], counted)
                                                for site_id, counted in parse_profile("", data).sites.items()])

    def test_fuzzed_remarks(self) -> None:
        self.fuzz(2 * remarks_chunk(SITES), lambda data: sites_of(parse_remarks(data)))

    def test_fuzzed_elf(self) -> None:
        self.fuzz(elf(remarks_chunk(SITES[:1])), self.sites_in_binary, READELF_ROUNDS)

    def test_fuzzed_archives(self) -> None:
        for mode in "rcSD", "rcSDT":
            subprocess.run(["ar", mode, f"{mode}.a", "app", "app"], cwd=self.folder, check=True)
            self.fuzz((self.folder / f"{mode}.a").read_bytes(), self.sites_in_binary, READELF_ROUNDS)
