# SPDX-License-Identifier: GPL-3.0-or-later
"""The source on the web page: which file is shown, and the warnings where it is not as it was built."""
import os
import shutil

from unheap_report.remarks import source_digest

from .fixture import SITES
from .inputs import Example, elf, profile, remarks_chunk
from .page_fixture import CACHE, IN_VIEW, SHAPE, PageTest

DIGESTS = [("shape.c", source_digest(SHAPE)), ("lib/cache.c", source_digest(CACHE))]


class PageSource(PageTest):
    def assert_warned(self, trouble: str, *arguments: str) -> None:
        """On standard error, at the top of the page, and at shape.c wherever it is scrolled to."""
        self.assertIn(trouble, self.show("app", "run", *arguments))
        self.assertIn(trouble, self.text("#warnings"))
        self.assertEqual(self.each("#warnings p", IN_VIEW), [True])
        self.follow("#rows a")
        self.each("#lines", "node.scrollTop = 9999")
        self.assertIn(f"shape.c is {trouble}", self.text("#trouble"))
        self.assertEqual(self.each("#trouble", IN_VIEW), [True])

    def shown_sources(self, *arguments: str) -> list[str]:
        """The text beside each site."""
        self.show("app", "run", *arguments)
        texts = []
        for row in range(len(self.column("Place"))):
            self.follow(f"#rows tr:nth-child({row + 1}) a")
            texts.append(self.text(".current code"))
        return texts

    def build_namesakes(self, by_directory: bool = False, with_digests: bool = False) -> None:
        """Two files named util.c, which then move."""
        chunks, sites = b"", []
        for number, folder in enumerate("ab", 1):
            self.write_source(f"moved/{folder}/util.c", folder.encode())
            directory, name = (f"/gone/{folder}", "util.c") if by_directory else ("/gone", f"{folder}/util.c")
            sites.append(Example(number, f"in_{folder}", name, allocations=10 - number))
            chunks += remarks_chunk(sites[-1:], directory, [(name, source_digest(folder.encode()))] * with_digests)
        self.write("app", elf(chunks))
        self.write("run", profile(sites))

    def test_the_chain_leads_through_the_source(self) -> None:
        self.show("app", "run")
        self.assertEqual(self.each(".current code"), ["shape 8"])
        self.assertIn("stays on the heap", self.text(".current .card"))
        self.follow(".current li a")
        self.assertEqual(self.each(".current code"), ["shape 9"])
        self.follow(".current .step a:last-child")
        self.assertEqual(self.each("#lines code"), [f"cache {line}" for line in range(1, 9)])
        self.assertIn("which stores it in the global", self.text(".current .step"))

    def test_a_large_file_shows_a_part_at_a_time(self) -> None:
        self.write_source("src/shape.c", b"line\n" * 20000)
        self.build([Example(1, line=9000, allocations=1)])
        self.show("app", "run")
        self.follow("#lines > p:last-child a")
        self.assertEqual(self.each(".current > a"), ["11500"])

    def test_sites_on_one_line_are_told_apart(self) -> None:
        self.write_source("src/shape.c", "a=first(\"\u00e9\"), b=second();".encode())
        sites = [Example(1, allocations=2), Example(2, column=18, allocations=1)]
        self.build(sites)
        self.show("app", "run")
        self.assertEqual(self.column("Place"), ["shape.c:1:3", "shape.c:1:18"])
        self.assertEqual(self.each(".chart a"), ["area shape.c:1:3", "area shape.c:1:18"])
        self.assertEqual(self.each("mark, .followed small"), ["first", "shape.c:1:3 in area"])
        self.follow("#rows tr:last-child a")
        self.assertEqual(self.each("mark, :focus small"), ["second", "shape.c:1:18 in area"])

    def test_source_that_has_moved(self) -> None:
        os.rename(self.folder / "src", self.folder / "moved")
        self.assert_warned("not found")
        self.assertIn("2 of 2 source files", self.text("#warnings"))
        self.assertEqual(self.each("#lines code", "node.offsetHeight"), [0] * 5)
        self.assertEqual(len(self.each(".card:not(.step)")), 4)
        self.assertEqual(self.show("app", "--source-dir", "moved"), "")
        self.assertEqual(self.each(".current code"), ["shape 8"])

    def test_source_that_was_edited(self) -> None:
        self.write("app", elf(remarks_chunk(SITES, str(self.folder / "src"), DIGESTS)))
        self.write_source("src/shape.c", b"// A new line\n" + SHAPE)
        self.assert_warned("edited since the build")
        self.assertEqual(self.each("option"), ["lib/cache.c", "shape.c (edited since the build)"])
        self.follow(".current li:last-child a")
        self.assertEqual(self.each("#trouble", "node.offsetHeight"), [0])

    def test_source_that_was_only_saved_again(self) -> None:
        self.write("app", elf(remarks_chunk(SITES, str(self.folder / "src"), DIGESTS)))
        os.utime(self.folder / "app", (1, 1))
        self.write("src/shape.c", SHAPE.replace(b"\n", b"\r\n"))
        self.write_source("other/shape.c", b"another file")
        self.assertEqual(self.show("app", "run", "--source-dir", "other"), "")
        self.assertEqual(self.each(".current code"), ["shape 8"])

    def test_edits_that_remarks_without_digests_betray(self) -> None:
        os.utime(self.folder / "app", (1, 1))
        self.write("src/shape.c", SHAPE)
        self.assert_warned("newer than the program")
        self.write_source("src/shape.c", b"line\n" * 19)
        self.assert_warned("shorter than the remarks need")

    def test_namesakes_stay_apart(self) -> None:
        for by_directory in False, True:
            self.build_namesakes(by_directory)
            self.assertEqual(self.shown_sources("--source-dir", "moved"), ["a", "b"])
            self.assertEqual(self.shown_sources("--source-dir", "moved/b", "--source-dir", "moved/a"), ["a", "b"])
            self.assertEqual(self.column("Place"), ["a/util.c:1:3", "b/util.c:1:3"])
            self.assertEqual(self.each("option"), ["a/util.c", "b/util.c"])

    def test_a_file_never_stands_in_for_its_namesake(self) -> None:
        self.build_namesakes()
        self.assertEqual(self.shown_sources("--source-dir", "moved/b"), ["", "b"])
        self.assertEqual(self.shown_sources("--source-dir", "moved/b", "--function", "in_a"), [""])
        shutil.copytree(self.folder / "moved/b", self.folder / "flat")
        self.assertEqual(self.shown_sources("--source-dir", "flat"), ["", ""])
        self.build_namesakes(with_digests=True)
        self.assertEqual(self.shown_sources("--source-dir", "flat"), ["", "b"])
