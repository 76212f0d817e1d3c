# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives headless Chromium through its DevTools pipe."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowUp": 38}
PATIENCE = "600"  # Seconds, after which a hung browser is ended.


class Browser:
    def __init__(self, program: str) -> None:
        self.folder = tempfile.TemporaryDirectory()
        flags = [*FLAGS, f"--user-data-dir={self.folder.name}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", "timeout", PATIENCE, program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events: list[dict[str, Any]] = []
        self.unread = b""
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Network", "Log":
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            if not more:
                raise EOFError("the browser has exited")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def send(self, message: dict[str, object]) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"id": 1, **message}).encode() + b"\0")
        self.process.stdin.flush()

    def call(self, method: str, **parameters: object) -> Any:
        self.send({"method": method, "params": parameters, **self.session})
        while "id" not in (message := self.receive()):
            self.events.append(message)
        return message["result"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, fragment: str = "") -> None:
        for url in "about:blank", page.as_uri() + fragment:  # A new fragment alone would not load the page again.
            self.events.clear()
            self.call("Page.navigate", url=url)
            while not self.seen("Page.loadEventFired"):
                self.events.append(self.receive())

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def press(self, key: str) -> None:
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=KEY_CODES[key],
                      text="\r" if key == "Enter" else "")

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def close(self) -> None:
        self.send({"method": "Browser.close"})
        self.process.communicate()
        self.folder.cleanup()
