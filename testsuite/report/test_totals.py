# SPDX-License-Identifier: GPL-3.0-or-later
"""What uncounted code allocated, in the totals and in each view."""
from dataclasses import replace

from .fixture import SITES, ReportTest
from .inputs import Call, profile

CALLS = [Call(7, "getline", "scan", "lib/cache.c", 30, 600, 72000), Call(8, "", "area", line=4, allocations=5, bytes=5)]


class Totals(ReportTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("all", profile([replace(SITES[0], spared=350), *SITES[1:]], calls=CALLS, outside=(45, 755)))

    def test_totals_hold_what_libraries_allocate(self) -> None:
        self.assertEqual(self.report("app", "all").splitlines()[:2], [
            "app: 1,000 heap allocations (88,000 bytes), 650 of them by uncounted code; of the rest, 17 still live",
            "unheap removed 1,000 of 2,000 (50.0%)"])

    def test_rows_name_the_function_that_allocated(self) -> None:
        text = self.report("app", "all")
        self.assertIn("\n1. 600 allocations (60.0%), 72,000 bytes\n"
                      "  lib/cache.c:30:3: in 'scan': 'getline' allocates in code that is not counted.\n", text)
        self.assertIn("\n4. 45 allocations (4.5%), 755 bytes\n  Outside counted code: ", text)
        self.assertIn("shape.c:4:3: in 'area': The function that is called through a pointer allocates", text)

    def test_old_keys_keep_their_meaning(self) -> None:
        old, new = self.document("app", "run")["total"], self.document("app", "all")["total"]
        added = {"outside": 650, "outside_bytes": 72760, "spared": 350, "heap": 1000, "removed": 1000}
        self.assertEqual(new, old | {"counts": old["counts"] | added})
        rows = self.document("app", "all")["rows"]
        self.assertEqual([row["callee"] for row in rows], ["getline", None, None, "", None, ""])

    def test_orders_filters_and_groups(self) -> None:
        self.assertEqual(self.ids("app", "all", "--min", "45"), [7, 2, 3, 0])
        self.assertEqual(self.ids("app", "all", "--sort", "bytes", "--top", "2"), [7, 3])
        self.assertEqual(self.ids("app", "all", "--function", "scan"), [7, 3])
        self.assertRegex(self.report("app", "all", "--by", "function"),
                         r"690 +81,000 .* scan .*\n.* insert .*\n +45 +755 .* outside counted code\n")

    def test_profiles_add_up(self) -> None:
        counts = self.document("app", "all", "all")["total"]["counts"]
        self.assertEqual((counts["heap"], counts["removed"]), (2000, 2000))

    def test_comparison_follows_a_call_through_an_edit(self) -> None:
        self.write("old", profile(SITES, outside=(40, 755), calls=[
            replace(CALLS[0], id=70, line=28, allocations=100), replace(CALLS[0], id=71, line=27, callee="fopen")]))
        text = self.report("app", "all", "--compare", "old")
        self.assertIn("heap allocations 1,090 -> 1,000", text)
        self.assertRegex(text, r"600 +0 +-600 .* fopen\(\) .*\n *100 +600 +\+500 .* getline\(\) +scan +lib/cache.c:30")
        self.assertRegex(text, r"40 +45 +\+5 .* outside counted code\n")

    def test_a_run_that_could_not_see_them_says_so(self) -> None:
        self.write("blind", profile(SITES, outside=None))
        for profiles, sees in (["all"], True), (["blind"], False), (["all", "blind"], False):
            self.assertEqual("Not counted: what libraries allocate" not in self.report("app", *profiles), sees)
            self.assertEqual(self.document("app", *profiles)["sees_outside"], sees)

    def test_what_only_one_run_saw_is_no_change(self) -> None:
        self.write("blind", profile(SITES, outside=None))
        for new, old in ("all", "blind"), ("blind", "all"):
            result = self.command("app", new, "--compare", old)
            self.assertIn("heap allocations 350 -> 350", result.stdout)
            self.assertIn("blind: that run could not count what libraries allocate", result.stderr)

    def test_damaged_lines_are_named(self) -> None:
        whole = (self.folder / "all").read_bytes()
        for good, bad, message in [(b"\t600\t72000", b"\t600", "is not a valid 'call' line"),
                                   (b"outside\t45", b"outside\t4x", "is not a valid 'outside' line"),
                                   (b"spared\t0", b"spared\tf", "is not a valid 'spared' line"),
                                   (b"call\t0000000000000008", b"call\t0000000000000007", "repeats the call")]:
            self.write("bad", whole.replace(good, bad))
            self.assert_refused(message, "app", "bad")
