# SPDX-License-Identifier: GPL-3.0-or-later
"""The small program with its source, and its page in headless Chromium."""
import json
import os
import shutil
import unittest
from typing import Any

from .browser import Browser
from .fixture import ReportTest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser") or ""
SHAPE = "".join(f"shape {line}\n" for line in range(1, 31)).encode()
CACHE = b"\xef\xbb\xbf" + b"".join(b"cache %d\r\n" % line for line in range(1, 9))
DESKTOP, PHONE = (1280, 800), (360, 740)

# Whether a reader sees the node: nothing clips or covers its corners.
IN_VIEW = """(({left, top, right, bottom}) => [[left + 2, top + 2], [right - 2, bottom - 2]]
    .every(([x, y]) => node.contains(document.elementFromPoint(x, y))))(node.getBoundingClientRect())"""


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class PageTest(ReportTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser(CHROMIUM)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        super().setUp()
        self.browser.resize(*DESKTOP)
        self.write_source("src/shape.c", SHAPE)
        self.write_source("src/lib/cache.c", CACHE)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])
        self.assertEqual([request["request"]["url"] for request in self.browser.seen("Network.requestWillBeSent")],
                         [(self.folder / "page.html").as_uri()])

    def write_source(self, name: str, contents: bytes) -> None:
        """Older than any build."""
        self.write(name, contents)
        os.utime(self.folder / name, (0, 0))

    def show(self, *arguments: str, link: str = "") -> str:
        result = self.command("--html", "page.html", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.browser.open(self.folder / "page.html", link)
        return result.stderr

    def each(self, selector: str, expression: str = "node.textContent") -> Any:
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{nodes}.map(node => {expression})")

    def text(self, selector: str) -> str:
        return "\n".join(self.each(selector))

    def column(self, title: str) -> Any:
        return self.each(f"td:nth-child({self.each('th').index(title) + 1})")

    def sort(self, title: str) -> None:
        self.each(f"th:nth-child({self.each('th').index(title) + 1}) button", "node.click()")

    def search(self, text: str) -> Any:
        """Returns the places that are left."""
        self.each("#search", "(node.focus(), node.select())")
        self.browser.call("Input.insertText", text=text)
        return self.column("Place")

    def expect_link(self) -> None:
        self.browser.evaluate("void (arrival = new Promise(done => addEventListener('hashchange', () => done())))")

    def follow(self, selector: str) -> None:
        self.expect_link()
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).click(), arrival")
