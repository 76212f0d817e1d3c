# SPDX-License-Identifier: GPL-3.0-or-later
"""The web page's links: after the page is made again, and from the keyboard."""
from dataclasses import replace

from .fixture import SITES
from .inputs import Example
from .page_fixture import IN_VIEW, SHAPE, PageTest


def site_at(line: int, allocations: int = 1, type: str = "struct vec") -> Example:
    """As in a real build, its id follows from its place."""
    return Example(line, line=line, type=type, allocations=allocations)


class PageLinks(PageTest):
    def link(self, selector: str = "#rows a") -> str:
        self.show("app", "run")
        return str(self.each(selector, "node.hash")[0])

    def assert_opens(self, link: str, code: list[str], notice: str, *arguments: str) -> None:
        self.show("app", "run", *arguments, link=link)
        self.assertEqual(self.each("#lines:not([hidden]) .current code"), code)
        self.assertIn(notice, self.text("#notice"))
        self.assertEqual(self.each("#notice", f"node.offsetHeight > 0 && {IN_VIEW}"), [bool(notice)])

    def enter(self) -> None:
        self.expect_link()
        self.browser.press("Enter")
        self.browser.evaluate("arrival")

    def test_links_outlast_a_new_order(self) -> None:
        site, step, line = map(self.link, ("#rows a", ".current li:last-child a", ".line > a"))
        self.build([replace(SITES[2], allocations=9999), Example(7, file="new.c", allocations=999), *SITES[:2]])
        self.assert_opens(site, ["shape 8"], "")
        self.assert_opens(step, ["cache 2"], "")
        self.assertIn("Step 2 from shape.c:8:3", self.text(":focus"))
        self.assert_opens(line, ["shape 1"], "")

    def test_a_link_follows_a_site_that_an_edit_moved(self) -> None:
        self.build([site_at(3)])
        link = self.link()
        self.write_source("src/shape.c", b"\n\n" + SHAPE.replace(b"shape 3\n", b"edited\n"))
        self.build([site_at(5), site_at(3, 2, "struct other")])
        self.assert_opens(link, ["edited"], "has moved")

    def test_a_neighbour_that_inherits_the_id_is_not_the_site(self) -> None:
        self.build([site_at(3), site_at(4, 2)])
        link = self.link()
        self.write_source("src/shape.c", b"\n" + SHAPE)
        self.build([site_at(4), site_at(5, 2)])
        self.assert_opens(link, ["shape 4"], "has moved")
        self.write_source("src/shape.c", b"\n" + SHAPE.replace(b"shape 4\n", b""))
        self.build([site_at(4)])
        self.assert_opens(link, [], "is gone. These are like it: shape.c:4:3")

    def test_a_site_keeps_its_link_when_its_type_changes(self) -> None:
        self.build([site_at(3, type="char[]")])
        link = self.link()
        self.build([site_at(3, type="char[32]")])
        self.assert_opens(link, ["shape 3"], "")

    def test_a_link_says_what_is_gone(self) -> None:
        site, step = map(self.link, ("#rows a", ".current li:last-child a"))
        self.assert_opens(site, [], "or this page's filter leaves it out", "--function", "scan")
        self.build([replace(SITES[1], notes=[])])
        self.assert_opens(step, ["shape 8"], "no longer lead to cache.c:2")
        self.assert_opens("#file=cache.c&line=2", [], "cache.c, is gone")
        self.build(SITES[:1])
        self.assert_opens(site, [], "in 'insert' of shape.c, is gone")
        self.build([])
        self.assert_opens(site, [], "is gone")

    def test_a_link_of_ranks_opens_no_line(self) -> None:
        for link in "#file0-line8-site0", "#file1-line2", "#%", "#file=shape.c&line=x":
            self.assert_opens(link, [], "is gone")

    def test_a_link_holds_any_name(self) -> None:
        self.write_source("src/caf\udce9 #1&.c", b"odd\n")
        self.build([Example(1, "f\udcff=+", "caf\udce9 #1&.c", allocations=1)])
        for link in list(map(self.link, ("#rows a", ".line > a"))):
            self.assert_opens(link, ["odd"], "")

    def test_focus_follows_links_and_comes_back(self) -> None:
        self.show("app", "run")
        for _ in range(2):
            self.browser.press("Tab")
        self.assertEqual(self.each(":focus"), ["shape.c:8:3"])
        self.enter()
        self.assertEqual(self.each(".current .card:focus", IN_VIEW), [True])
        self.browser.press("Tab")
        self.assertEqual(self.each(":focus"), ["shape.c:9"])
        self.enter()
        self.assertIn("Step 1 from", self.text(":focus"))
        self.browser.press("Escape")
        self.assertEqual(self.each("#ranking :focus", f"[node.textContent, {IN_VIEW}]"), [["shape.c:8:3", True]])

    def test_line_numbers_and_the_table_need_no_tabs(self) -> None:
        self.show("app", "run")
        self.each("#search", "node.focus()")
        stops = []
        for key in "Tab", "Enter", "Tab", "Tab":
            self.browser.press(key)
            stops += self.each(":focus", "node.id || node.textContent")
        self.assertEqual(stops, ["skip", "files", "lines", "shape.c:9"])

    def test_the_list_of_files_keeps_the_focus(self) -> None:
        self.show("app", "run")
        self.each("#files", "node.focus()")
        self.browser.press("ArrowUp")
        self.assertEqual(self.each(".current code"), ["cache 5"])
        self.assertEqual(self.each(":focus", "node.id"), ["files"])
        self.assert_opens(self.browser.evaluate("location.hash"), ["cache 5"], "")
