# SPDX-License-Identifier: GPL-3.0-or-later
"""The web page's totals, causes, charts and table, as headless Chromium shows them."""
import os
from dataclasses import replace

from .fixture import SITES
from .inputs import Call, Example, elf, profile, remarks_chunk
from .page_fixture import IN_VIEW, PHONE, PageTest

HOSTILE = ("</script><script>window.broken = 1</script><!--<script><img src=x onerror='window.broken = 1'>"
           "&amp; \"`${1}` @DATA@ \\u003c \u2028 \f \u00e9")
WIDTH = "node.getBoundingClientRect().width"
POINTER = ("lib/cache.c", 2, "passed through a pointer", "call it by name")
LOGGED = ("shape.c", 25, "printed with %p", "print something else")
SHARING_A_CAUSE = [
    Example(1, line=3, notes=[POINTER[:3]], advice=POINTER[3], causes=[POINTER, LOGGED], allocations=600),
    Example(2, line=5, notes=[POINTER[:3]], advice=POINTER[3], causes=[POINTER], allocations=280),
    Example(3, line=7, notes=[("shape.c", 8, "stored in the global 'last'")], allocations=120),
]


class Page(PageTest):
    def test_each_total_has_its_own_number(self) -> None:
        self.assertEqual(self.show("app", "run"), "")
        self.assertEqual(self.each("#totals div"), [
            "1,000 allocations before", "650 removed (65.0%)", "350 still on the heap",
            "25,640 bytes before", "10,400 removed (40.6%)", "15,240 still on the heap"])
        self.assertEqual(self.text("#scope, #warnings, #uncounted").strip(), "")

    def test_a_run_without_sites(self) -> None:
        self.build([])
        self.show("app", "run")
        self.assertEqual(self.each("#totals b"), ["0"] * 6)
        self.assertEqual(self.each("#causes, #charts, #source", "node.offsetHeight"), [0] * 3)

    def test_remarks_without_a_profile(self) -> None:
        self.show("app")
        self.assertEqual(self.each("#totals div"), ["5 sites", "2 optimized", "3 stay on the heap"])
        self.assertEqual(self.each("#causes, #charts", "node.offsetHeight"), [0, 0])
        self.assertEqual(len(self.column("Reason")), 5)

    def test_the_page_names_its_filter(self) -> None:
        self.show("app", "run", "--function", "ins*", "--type", "struct node")
        self.assertEqual(self.each("#scope p"), [
            "Filtered by --function 'ins*' --type 'struct node': this page and its totals cover 2 of 5 sites. "
            "The whole program made 350 heap allocations."])
        self.assertEqual(self.each("#scope p", IN_VIEW), [True])
        self.assertEqual(self.each("#totals b")[2], "260")
        self.assertEqual(self.each("title"), ["app: unheap report (filtered)"])

    def test_the_page_names_its_limits(self) -> None:
        self.show("app", "run", "--top", "1", "--min", "5")
        self.assertEqual(self.each("#scope p"), [
            "Limited by --min 5 --top 1: the charts, the table and the source show 1 of the 5 sites that the totals "
            "cover."])
        self.assertEqual(self.each("#totals b")[2], "350")
        self.assertEqual(self.each(".held"), ["250 from 1 site: shape.c:8:3", "90 from 1 site", "10 from 1 site"])

    def test_causes_are_ranked_below_the_totals(self) -> None:
        self.build(SHARING_A_CAUSE)
        self.show("app", "run")
        self.assertEqual(self.each("#ranking li", IN_VIEW), [True, True])
        self.assertEqual(self.each("#ranking li > b"), ["88.0%", "12.0%"])
        self.assertEqual(self.each("#ranking li:first-child p"), [
            "cache.c:2: passed through a pointer", "Try: call it by name",
            "After it, 60.0%: shape.c:25: printed with %p. Try: print something else",
            "880 from 2 sites: shape.c:3:3, shape.c:5:3"])
        self.follow(".statement a")
        self.assertEqual(self.each(".current code"), ["cache 2"])
        self.follow(".behind a")
        self.assertEqual(self.each(".current :is(code, .step)"),
                         ["shape 25", "Step 1 from shape.c:3:3: printed with %p "])

    def test_the_widest_share_fits_on_one_line(self) -> None:
        self.build([Example(1, line=3, notes=[POINTER[:3]], allocations=1_000_000), SHARING_A_CAUSE[2]])
        self.show("app", "run")
        self.assertEqual(self.each("#ranking li > b"), [">99.9%", "<0.1%"])
        lines = "(range => (range.selectNodeContents(node), range.getClientRects().length))(new Range())"
        self.assertEqual(self.each("#ranking li > b", f"[{lines}, node.scrollWidth - node.clientWidth]"), [[1, 0]] * 2)

    def test_a_card_lists_further_causes_with_their_chains(self) -> None:
        self.build(SHARING_A_CAUSE)
        advice = f"{LOGGED[3]}\0all\0exact\0"
        notes = "".join(f"note\0shape.c\0{line}\0{5}\0{text}\0"
                        for line, text in [(3, "copied"), (4, "passed on"), (25, "printed with %p")])
        chunk = remarks_chunk(SHARING_A_CAUSE, str(self.folder / "src"))
        self.write("app", elf(chunk.replace(advice.encode(), (advice + notes).encode())))
        self.show("app", "run")
        self.assertEqual(self.each(".current .further + ol li, .current .further ~ div"),
                         ["copied", "shape.c:4 passed on", "shape.c:25 printed with %p", "Try: print something else"])
        self.follow(".current .further + ol a")
        self.follow(".current .step a:last-child")
        self.assertEqual(self.each(".current code"), ["shape 25"])

    def test_what_libraries_allocate(self) -> None:
        self.write("run", profile(SITES, calls=[Call(9, line=15, allocations=400, bytes=800)], outside=(500, 900)))
        self.assertEqual(self.show("app", "run"), "")
        self.assertEqual(self.each("#totals b")[:3], ["1,900", "650", "1,250"])
        self.assertEqual(self.column("Place")[:2], ["outside counted code", "shape.c:15:3"])
        self.assertEqual(self.column("Type")[:2], ["", "getline()"])
        self.assertEqual(self.column("Live")[:3], ["", "", "7"])
        self.assertEqual(self.each(".heap .chart a")[:2], ["outside counted code", "area shape.c:15:3"])
        self.assertEqual(self.each("option"), ["lib/cache.c", "shape.c"])
        self.assertEqual(self.each(".current code"), ["shape 15"])
        self.follow("#rows a")
        self.assertIn("500 on the heap", self.text(".card:focus"))

    def test_a_run_that_could_not_see_libraries_says_so(self) -> None:
        self.write("run", profile(SITES, outside=None))
        self.show("app", "run")
        self.assertIn("Not counted: what libraries allocate", self.text("#uncounted"))

    def test_a_page_of_what_changed(self) -> None:
        self.write("old", profile([replace(SITES[1], allocations=100, bytes=2400), *SITES[2:],
                                   Example(9, "deleted", line=99, allocations=40, bytes=640)]))
        self.assertEqual(self.show("app", "run", "--compare", "old"), "")
        self.assertEqual(self.each("#origin"), ["What changed from old to run"])
        self.assertEqual(self.each("#totals div")[:3],
                         ["240 allocations in the old run", "350 in the new run", "+110 change (1.46x)"])
        self.assertEqual(self.each(".heap .chart > :not(i)"), ["insert shape.c:8:3", "+150"])
        self.assertEqual(self.each(".optimized .chart > :not(i)"), ["deleted shape.c:99:3", "-40"])
        self.assertEqual([self.column(title) for title in ("Old", "New", "Change", "Bytes")],
                         [["100", "40"], ["250", "0"], ["+150", "-40"], ["+3,600", "-640"]])
        self.assertIn("+150 on the heap: from 100 to 250", self.text(".followed"))
        self.follow(".optimized .chart a")
        self.assertIn("Only the old run has this site", self.text(".bare:first-child .followed"))
        self.each("#unchanged", "node.click()")
        self.assertEqual(len(self.column("Place")), 6)
        self.show("app", "run", "--compare", "run")
        self.assertEqual(self.each("#shown"), ["No site changed"])

    def test_a_bar_is_as_long_as_its_label(self) -> None:
        self.build([Example(1, line=3, allocations=158), Example(2, line=4, allocations=79),
                    Example(3, line=5, home="scalars", served=5_000_000)])
        self.show("app", "run")
        self.assertEqual(self.each(".heap .chart .number"), ["158", "79"])
        self.assertEqual(self.each(".optimized .chart .number"), ["5,000,000"])
        longest, half = self.each(".heap .chart i", WIDTH)
        self.assertGreater(longest, 100)
        self.assertAlmostEqual(half / longest, 0.5, places=2)

    def test_a_site_that_still_allocates_has_the_colour_of_the_heap(self) -> None:
        self.build([Example(1, line=3, home="buffer", allocations=90, served=50),
                    Example(2, line=5, home="buffer", served=50)])
        self.show("app", "run")
        heap, removed = self.each(".chart i:first-of-type", "getComputedStyle(node).backgroundColor")
        self.assertNotEqual(heap, removed)
        self.assertEqual(self.each(".card", "getComputedStyle(node).borderLeftColor"), [heap, removed])

    def test_chart_labels_keep_their_lines_on_a_phone(self) -> None:
        self.build([Example(1, "a_long_name_" * 4, "a_long_file_" * 4 + ".c", 1234, allocations=123_456_789)])
        self.browser.resize(*PHONE)
        self.show("app", "run")
        self.each(".chart", "node.scrollIntoView()")
        self.assertEqual(self.each(".position", f"[node.textContent, {IN_VIEW}]"), [[":1234:3", True]])
        self.assertEqual(self.each("html", "node.scrollWidth - node.clientWidth"), [0])

    def test_reasons_are_shown_whole(self) -> None:
        self.build([Example(1, "a_long_name_" * 3, notes=[("shape.c", 2, "passed on and on " * 20)], allocations=1),
                    Example(2)])
        self.show("app", "run")
        for _ in "desktop", "phone":
            self.each("#sites", "node.scrollIntoView()")
            self.assertTrue(self.each("td:last-child", f"node.scrollWidth <= node.clientWidth && {IN_VIEW}")[0])
            self.browser.resize(*PHONE)

    def test_the_table_sorts(self) -> None:
        self.show("app", "run")
        for expected in ["9,000", "6,000", "240", "0", "0"], ["0", "0", "240", "6,000", "9,000"]:
            self.sort("Bytes")
            self.assertEqual(self.column("Bytes"), expected)

    def test_sorting_and_filtering_show_the_first_row(self) -> None:
        self.build([Example(line, line=line, allocations=line) for line in range(1, 31)])
        self.show("app", "run")
        for change, text in (self.sort, "Place"), (self.search, "area"):
            self.assertEqual(self.each("#sites", "(node.scrollTop = 500, node.scrollTop)"), [500])
            change(text)
            self.assertEqual(self.each("#sites", "node.scrollTop"), [0])

    def test_the_filter_finds_what_the_page_says(self) -> None:
        self.show("app", "run")
        for place in self.column("Place"):
            self.assertEqual(self.search(place), [place])
        for text in "shape.c:8", "  shape.c:8 ", "insert  shape.c:8:3", "REMEMBER", " keep a copy":
            self.assertEqual(self.search(text), ["shape.c:8:3"])
        self.assertEqual(self.search("lib/cache.c:5"), ["cache.c:5:3"])
        self.assertEqual(self.search("GlobalEscape"), ["shape.c:8:3", "shape.c:12:3", "shape.c:20:3"])
        self.assertEqual(self.search("ArgEscape"), ["cache.c:5:3"])

    def test_a_large_table_shows_a_part_at_a_time(self) -> None:
        self.build([Example(line, line=line, allocations=line) for line in range(1, 301)])
        self.show("app", "run")
        self.assertEqual(self.each("#shown"), ["200 of 300 sites"])
        self.each("#more", "node.click()")
        self.assertEqual(len(self.each("#rows tr")), 300)
        self.assertEqual(self.each(":focus"), ["shape.c:100:3"])

    def test_source_and_names_stay_text(self) -> None:
        name = "<img src=x onerror=\"window.broken = 1\">.c"
        self.write_source(f"src/{name}", HOSTILE.encode() + b"\n\xff\0\n")
        self.build([Example(1, HOSTILE, name, type=HOSTILE, outcome=HOSTILE, advice=HOSTILE,
                            notes=[(name, 2, HOSTILE)], allocations=1)])
        os.rename(self.folder / "app", self.folder / name)
        self.show(name, "run", "--function", HOSTILE)
        self.follow("#rows a")
        self.assertEqual(self.each("#lines code"), [HOSTILE, "\ufffd\0"])
        self.assertEqual([self.column(title) for title in ("Function", "Type", "Reason")], [[HOSTILE]] * 3)
        self.assertEqual(self.each("#program"), [name])
        self.assertEqual(self.each("img, script", "node.tagName"), ["SCRIPT", "SCRIPT"])
        self.assertIsNone(self.browser.evaluate("window.broken"))
