# SPDX-License-Identifier: GPL-3.0-or-later
"""--max-allocations and --max-increase. The fixture's run has 250 + 90 + 10 allocations, on lines 8, 5 and 12."""
import json
import re
import subprocess
from dataclasses import replace

from .fixture import SITES, ReportTest
from .inputs import COMMAND, Call, Example, elf, profile


class Budgets(ReportTest):
    def blamed(self, options: str) -> list[int]:
        """The lines of the sites to blame."""
        result = self.command("app", "run", *options.split())
        lines = list(map(int, re.findall(r"^To blame: .*\n  [^:]+:([0-9]+)", result.stderr, re.MULTILINE)))
        self.assertEqual(result.returncode, 3 if lines else 0, result.stderr)
        return lines

    def assert_error(self, message: str, *arguments: str) -> None:
        result = self.command(*arguments)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(message, result.stderr)

    def write_old(self, *allocations: int) -> None:
        self.write("old", profile([SITES[0], *(replace(site, allocations=count)
                                               for site, count in zip(SITES[1:], allocations))]))

    def test_blame_has_place_counts_and_reason(self) -> None:
        self.assertEqual(self.command("app", "run", "--max-allocations", "300").stderr, """\
unheap-report: over budget: 350 heap allocations, 50 more than the 300 that --max-allocations allows
To blame: 250 heap allocations (6,000 bytes)
  shape.c:8:3: in 'insert': 'struct node' (24 bytes) is GlobalEscape: stays on the heap
    shape.c:9:5: passed to 'remember' as argument 1
    lib/cache.c:2:5: which stores it in the global 'cache'
  Try: keep a copy in the cache
""")

    def test_the_fewest_sites_are_blamed(self) -> None:
        for limit, lines in ("1,000", []), ("350", []), ("349", [8]), ("100", [8]), ("99", [8, 5]), ("0", [8, 5, 12]):
            self.assertEqual(self.blamed(f"--max-allocations {limit}"), lines)

    def test_a_long_list_is_cut(self) -> None:
        self.build([Example(number, line=number, allocations=1) for number in range(1, 14)])
        self.assertTrue(self.command("app", "run", "--max-allocations", "0").stderr.endswith("and 3 more sites\n"))

    def test_a_run_without_the_heap_meets_zero(self) -> None:
        self.build(SITES[:1])
        self.report("app", "run", "--max-allocations", "0")

    def test_filters_narrow_a_budget_and_views_do_not(self) -> None:
        for options, lines in [("--function scan", []), ("--home heap", [8]), ("--top 1", [8, 5]),
                               ("--min 300", [8, 5]), ("--sort served --by type", [8, 5])]:
            self.assertEqual(self.blamed(f"--max-allocations 90 {options}"), lines)

    def test_a_filter_that_matches_nothing(self) -> None:
        budget = "app", "run", "--max-allocations", "999"
        for option in "--function", "--file", "--type":
            self.assert_error(f"{option} 'tpyo' matches no site", *budget, option, "*", option, "tpyo")
        self.assertIn("the budget covers nothing", self.command(*budget, "--function=scan", "--home=heap").stderr)
        self.report(*budget, "--function", "unused")

    def test_every_output_is_still_written(self) -> None:
        for options in "--all", "--json", "--by=function":
            result = self.command("app", "run", "--max-allocations", "0", options)
            self.assertEqual((result.returncode, result.stdout), (3, self.report("app", "run", options)))
        self.assertEqual(self.blamed("--max-allocations 349 --html page"), [8])
        self.assertIn("struct node", (self.folder / "page").read_text())

    def test_an_increase_blames_what_grew(self) -> None:
        self.write_old(249, 21, 10)
        for percent, lines in ("25", []), ("25.0%", []), ("24.99%", [5]), (".5", [5]), ("0", [5, 8]):
            self.assertEqual(self.blamed(f"--compare old --max-increase {percent}"), lines)
        self.assertIn("42 more than the 308 that --max-increase allows (280 before, plus 10%)\n"
                      "To blame: 90 heap allocations (9,000 bytes), 21 before (+69)\n",
                      self.command("app", "run", "--compare", "old", "--max-increase", "10").stderr)

    def test_percentages_are_exact(self) -> None:
        self.write_old(1000)
        self.build([replace(SITES[1], allocations=1001)])  # In floating point, 1000 * 1.001 is less.
        self.assertEqual(self.blamed("--compare old --max-increase 0.1"), [])

    def test_an_old_count_of_zero_allows_none(self) -> None:
        self.write_old()
        self.assertEqual(self.blamed("--compare old --max-increase 1000"), [8, 5, 12])
        self.assertEqual(self.blamed("--compare old --max-increase 0 --function area"), [])

    def test_a_baseline_may_come_through_a_pipe(self) -> None:
        self.write_old(100, 90, 10)
        result = subprocess.run([*COMMAND, "app", "run", "--compare", "/dev/stdin", "--max-increase", "5"],
                                cwd=self.folder, capture_output=True, input=(self.folder / "old").read_bytes())
        self.assertEqual(result.returncode, 3, result.stderr)

    def test_both_budgets(self) -> None:
        self.write_old(250, 90, 1)
        self.assertEqual(self.blamed("--compare old --max-allocations 345"), [12])
        self.assertEqual(self.blamed("--compare old --max-allocations 300 --max-increase 0"), [8, 12])

    def test_what_libraries_allocate_counts(self) -> None:
        self.write("run", profile(SITES[:1], calls=[Call(9, line=30, allocations=7)], outside=(2, 64)))
        self.assertEqual(self.blamed("--max-allocations 9"), [])
        self.assertEqual(self.blamed("--max-allocations 8"), [30])
        self.assertIn("Outside counted code", self.command("app", "run", "--max-allocations", "0").stderr)

    def test_a_run_that_could_not_see_libraries(self) -> None:
        self.write("old", profile(SITES, outside=None))
        warnings = json.loads(self.command("app", "old", "--max-allocations", "350", "--json").stdout)["warnings"]
        self.assertIn("the budget covers only counted code", warnings[0])
        self.write("run", profile(SITES, outside=(2, 64)))
        self.assert_error("old: that run could not count", "app", "run", "--compare", "old", "--max-allocations", "350")

    def test_no_bad_profile_passes(self) -> None:
        stranger = [Example(99, "other", allocations=1000)]
        for contents, cause in [(b"", "truncated"), (profile(SITES)[:-6], "truncated"),
                                (profile(stranger, ["/bin/other"]), "foreign"),
                                (profile([], ["/bin/other"]), "foreign")]:
            self.write("bad", contents)
            self.assert_error(f"bad: {cause} profile", "app", "run", "bad", "--max-allocations", "9999")
            self.assert_error(f"bad: {cause} profile", *"app run --compare run --compare bad --max-increase 0".split())
        for contents, cause in (profile([]), "empty"), (profile(stranger), "foreign"):
            self.write("bad", contents)
            self.assert_error(f"bad: {cause} profile", "app", "bad", "--max-allocations", "9999")

    def test_an_edited_program_and_an_idle_process_are_no_strangers(self) -> None:
        self.write("old", profile([replace(site, id=site.id + 16) for site in SITES]))
        self.write("idle", profile([]))
        self.assertEqual(self.blamed("idle --compare old --max-increase 0"), [])

    def test_a_budget_needs_no_remarks(self) -> None:
        self.write("app", elf(b""))
        self.assertEqual(self.blamed("--max-allocations 349"), [8])

    def test_bad_options(self) -> None:
        for options, message in [
                ("--max-allocations 1", "needs a PROFILE"), ("run --max-increase 1", "needs --compare"),
                *((f"run --max-allocations={text}", "not a whole number") for text in ("", "-1", "1.5", "1,5")),
                *((f"run --compare run --max-increase={text}", "not a percentage") for text in ("%", "-1", "inf"))]:
            result = self.command("app", *options.split())
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)
