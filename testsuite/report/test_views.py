# SPDX-License-Identifier: GPL-3.0-or-later
"""What the command prints."""
import json
import re
from dataclasses import replace

from .fixture import HERE, SITES, ReportTest
from .inputs import Example, elf, profile, remarks_chunk


class Views(ReportTest):
    def test_sites_come_busiest_first_with_reasons(self) -> None:
        totals, _causes, sites = self.report("app", "run", "--top", "2").split("\n\n", 2)
        self.assertEqual(totals, """\
app: 350 heap allocations (15,240 bytes), 17 still live
unheap removed 650 of 1,000 (65.0%)""")
        self.assertEqual(sites, """\
1. 250 allocations (71.4%), 6,000 bytes, 40 live at the peak, 7 at the end
  shape.c:8:3: in 'insert': 'struct node' (24 bytes) is GlobalEscape: stays on the heap
    shape.c:9:5: passed to 'remember' as argument 1
    lib/cache.c:2:5: which stores it in the global 'cache'
  Try: keep a copy in the cache

2. 90 allocations (25.7%), 9,000 bytes, 1 live at the peak, 0 at the end; 50 served
  lib/cache.c:5:3: in 'scan': 'char[]' is ArgEscape: uses a stack buffer of 16 bytes when it fits
  90 of 140 requests went to the heap: they were larger than the buffer.
  Sizes: 64.3% 33 to 64 bytes; 35.7% up to 16 bytes
  Try: rebuild with -fplugin-arg-unheap-profile=FILE, or raise max-slot

... and 1 more
""")

    def test_each_kind_of_fall_back_is_explained(self) -> None:
        for home, outcome, cause in [
                ("slot", "moved to the stack", "the stack budget was spent"),
                ("partial", "moves to the heap only where it escapes", "their object escaped"),
                ("buffer", "uses its caller's stack buffer where there is one", "their caller had no buffer"),
                ("region", "uses a stack region of 512 bytes while it has room", "the region had no room")]:
            self.build([replace(SITES[2], home=home, outcome=outcome)])
            self.assertIn(f"90 of 140 requests went to the heap: {cause}", self.report("app", "run"))

    def test_remarks_alone(self) -> None:
        self.assertIn("app: 5 allocation sites: 3 on the heap, 2 optimized\n", self.report("app"))
        self.assertEqual(self.ids("app"), [2, 4, 5, 3, 1])
        self.assertRegex(self.report("app", "--by", "function"), r"sites +on heap +function +file\n +2 +2 +insert")

    def test_types_are_ordered_by_bytes(self) -> None:
        self.assertEqual(self.report("app", "run", "--by", "type").splitlines()[3:], [
            "instances  bytes  live  served  sites  type",
            "       90  9,000     0      50      1  char[]",
            "      260  6,240    17       0      2  struct node"])

    def test_static_functions_of_one_name_stay_apart(self) -> None:
        self.build([*SITES, Example(6, "insert", "other.c", allocations=1)])
        rows = self.document("app", "run", "--by", "function")["rows"]
        self.assertEqual([(row["name"], row["file"], row["counts"]["allocations"]) for row in rows],
                         [("insert", "shape.c", 260), ("scan", "lib/cache.c", 90), ("insert", "other.c", 1)])

    def test_filters_and_orders(self) -> None:
        for options, expected in [
                ("--all", [2, 3, 4, 1, 5]), ("--function ins*", [2, 4]), ("--file cache.c", [3]),
                ("--type char[]", [3]), ("--state ArgEscape --state NoEscape --all", [3, 1]), ("--home heap", [2, 4]),
                ("--min 90", [2, 3]), ("--function scan --home heap", []), ("--sort bytes", [3, 2, 4]),
                ("--sort live", [4, 2, 3]), ("--sort served", [1, 3, 2, 4])]:
            with self.subTest(options):
                self.assertEqual(self.ids("app", *options.split(), "run"), expected)

    def test_profiles_add_up_but_peaks_do_not(self) -> None:
        row = self.document("app", "run", "run")["rows"][0]
        self.assertEqual((row["counts"]["allocations"], row["counts"]["peak_live"], row["sizes"][2]), (500, 40, 500))

    def test_comparison_follows_sites_through_an_edit(self) -> None:
        self.write("old", profile([replace(SITES[1], id=20, line=6, allocations=1250),
                                   replace(SITES[3], id=40, line=10), Example(9, "gone", allocations=100, bytes=5)]))
        self.assertEqual(self.report("app", "run", "--compare", "old").splitlines(), [
            "app: heap allocations 1,360 -> 350 (0.26x), bytes 6,245 -> 15,240 (2.44x)", "",
            "  old  new  change   bytes  live  type         function  file:line",
            "1,250  250  -1,000      +0    +0  struct node  insert    shape.c:8",
            "  100    0    -100      -5    +0  struct vec   gone      shape.c:1",
            "    0   90     +90  +9,000    +0  char[]       scan      lib/cache.c:5"])
        row = self.document("app", "run", "--compare", "old", "--by", "type", "--sort", "allocations")["rows"][0]
        self.assertEqual((row["old"]["allocations"], row["counts"]["allocations"]), (1260, 260))

    def test_copies_of_a_site_are_one_row(self) -> None:
        self.write("app", elf(remarks_chunk([replace(SITES[1], home="slot", notes=[])]) + 2 * remarks_chunk(SITES)))
        row = self.document("app", "run")["rows"][0]
        self.assertEqual([remark["home"] for remark in row["remarks"]], ["heap", "slot"])
        self.assertEqual(row["counts"]["allocations"], 250)

    def test_remarks_come_from_the_runs_libraries(self) -> None:
        self.write("app", elf(remarks_chunk(SITES[:2])))
        self.write("libcache.so", elf(remarks_chunk(SITES[2:])))
        result = self.command("app", "run", "--json")
        self.assertIn("no recorded remark for 2 of the 4 counted sites", result.stderr)
        self.assertEqual(json.loads(result.stdout)["rows"][1]["remarks"], [])
        self.assertIn("stack buffer", self.report("app", "run", "--library", "libcache.so"))
        self.write("run", profile(SITES, ["/elsewhere/app", str(self.folder / "libcache.so")]))
        self.assertIn("stack buffer", self.report("app", "run"))

    def test_names_stay_text(self) -> None:
        name = 'a"\\\x1b[2J\n\t%41 \u00e9\udcff{}%s'
        self.build([Example(1, name, name, type=name, notes=[(name, 1, name)], allocations=1)])
        row = self.document("app", "run")["rows"][0]
        self.assertEqual([row["function"], row["file"], row["type"], row["remarks"][0]["notes"][0]["text"]], [name] * 4)
        for by in "site", "function", "type":
            text = self.report("app", "run", "--by", by)
            self.assertIn("\\x1b[2J\\x0a", text)
            self.assertNotIn("\x1b", text)

    def test_help_names_what_the_manual_does(self) -> None:
        manual = (HERE.parents[1] / "scripts/report/unheap-report.1").read_text().replace("\\-", "-")
        self.assertEqual(*(set(re.findall(r"--[a-z-]+", text)) for text in (manual, self.report("--help"))))
