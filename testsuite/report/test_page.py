# SPDX-License-Identifier: GPL-3.0-or-later
"""The web page, as headless Chromium shows it."""
import json
import os
import shutil
import unittest
from typing import Any

from .browser import Browser
from .fixture import ReportTest
from .inputs import Example

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser") or ""
HOSTILE = ("</script><script>window.broken = 1</script><!--<script><img src=x onerror='window.broken = 1'>"
           "&amp; \"`${1}` @DATA@ \\u003c \u2028 \f \u00e9")


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class Page(ReportTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser(CHROMIUM)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        super().setUp()
        self.write("src/shape.c", "".join(f"shape {line}\n" for line in range(1, 31)).encode())
        self.write("src/lib/cache.c", b"\xef\xbb\xbf" + b"".join(b"cache %d\r\n" % line for line in range(1, 9)))

    def tearDown(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])
        self.assertEqual([request["request"]["url"] for request in self.browser.seen("Network.requestWillBeSent")],
                         [(self.folder / "page.html").as_uri()])

    def show(self, *arguments: str) -> str:
        result = self.command("--html", "page.html", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.browser.open(self.folder / "page.html")
        return result.stderr

    def each(self, selector: str, expression: str = "node.textContent") -> Any:
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{nodes}.map(node => {expression})")

    def follow(self, selector: str) -> None:
        self.browser.evaluate(f"""new Promise(done => {{
            addEventListener("hashchange", () => done(), {{once: true}});
            document.querySelector({json.dumps(selector)}).click();
        }})""")

    def test_totals_and_chart(self) -> None:
        self.assertEqual(self.show("app", "run"), "")
        self.assertEqual(self.each("#totals b"), ["1,000", "350", "25,640", "15,240", "5", "3"])
        self.assertIn("after: 65.0% removed", self.each("#totals small"))
        self.assertEqual(self.each("#chart a")[0], "insert, shape.c:8")
        widths = self.each("#chart i.heap", "node.getBoundingClientRect().width")
        self.assertAlmostEqual(widths[1] / widths[0], 90 / 250, places=2)

    def test_table_sorts_and_filters(self) -> None:
        self.show("app", "run")
        for expected in ["9,000", "6,000", "240", "0", "0"], ["0", "0", "240", "6,000", "9,000"]:
            self.each("th:nth-child(2) button", "node.click()")
            self.assertEqual(self.each("td:nth-child(2)"), expected)
        self.each("#search", "node.focus()")
        self.browser.call("Input.insertText", text="REMEMBER")
        self.assertEqual(self.each("td:first-child"), ["250"])

    def test_the_chain_leads_through_the_source(self) -> None:
        self.show("app", "run")
        self.assertEqual(self.each(".current code"), ["shape 8"])
        self.assertIn("stays on the heap", self.each(".current .remark")[0])
        self.follow(".current li a")
        self.assertEqual(self.each(".current code"), ["shape 9"])
        self.follow(".current .step a:last-child")
        self.assertEqual(self.each("#lines code"), [f"cache {line}" for line in range(1, 9)])
        self.assertIn("which stores it in the global", self.each(".current .step")[0])

    def test_source_and_names_stay_text(self) -> None:
        name = "<img src=x onerror=\"window.broken = 1\">.c"
        self.write(f"src/{name}", HOSTILE.encode() + b"\n\xff\0\n")
        self.build([Example(1, HOSTILE, name, type=HOSTILE, outcome=HOSTILE, advice=HOSTILE,
                            notes=[(name, 2, HOSTILE)], allocations=1)])
        os.rename(self.folder / "app", self.folder / name)
        self.show(name, "run")
        self.assertEqual(self.each("#lines code"), [HOSTILE, "\ufffd\0"])
        self.assertEqual(self.each("td:is(:nth-child(6), :nth-child(8), :last-child)"), [HOSTILE] * 3)
        self.assertEqual(self.each("#program"), [name])
        self.assertEqual(self.each("img, script", "node.tagName"), ["SCRIPT", "SCRIPT"])
        self.assertIsNone(self.browser.evaluate("window.broken"))

    def test_remarks_show_without_profile_or_source(self) -> None:
        os.rename(self.folder / "src", self.folder / "moved")
        self.assertIn("cannot read 2 of 2 source files", self.show("app"))
        self.assertEqual(self.each("#busiest", "node.offsetHeight"), [0])
        self.assertEqual(len(self.each(".remark:not(.step)")), 4)
        self.assertEqual(self.show("app", "--source-dir", "moved"), "")
        self.assertEqual(self.each(".current code"), ["shape 8"])

    def test_large_reports_show_a_part_at_a_time(self) -> None:
        self.write("src/shape.c", b"line\n" * 20000)
        self.build([Example(line, line=line, allocations=line) for line in range(30, 9030, 30)])
        self.show("app", "run")
        self.assertEqual(self.each("#shown"), ["200 of 300 sites"])
        self.each("#more", "node.click()")
        self.assertEqual(len(self.each("#rows tr")), 300)
        self.follow("#lines > p:last-child a")
        self.assertEqual(self.each(".current > a"), ["11500"])

    def test_a_run_without_sites(self) -> None:
        self.build([])
        self.show("app", "run")
        self.assertEqual(self.each("#totals b"), ["0"] * 6)
