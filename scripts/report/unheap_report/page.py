# SPDX-License-Identifier: GPL-3.0-or-later
"""A view as one self-contained web page. page.js builds it from JSON, so that no name or source is ever markup."""
import base64
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

from .explain import advise, describe_run, describe_sizes, share
from .sites import Site
from .views import View

HERE = Path(__file__).parent
LARGEST_SOURCE = 16 << 20
SITES_AT_ONCE = 100
ENCODER = json.JSONEncoder(check_circular=False, separators=(",", ":"))


class Sources:
    """Numbers the files that remarks name, and finds their text."""

    def __init__(self, folders: list[str]) -> None:
        self.folders = folders
        self.numbers: dict[tuple[str, str], int] = {}
        self.by_path: dict[str, int] = {}
        self.files: list[tuple[str, Optional[str]]] = []  # Name, and path if found.

    def find(self, directory: str, name: str) -> Optional[str]:
        """In the user's folders, the name may have lost any of its leading folders."""
        parts = name.split("/")
        candidates = [os.path.join(folder, *parts[start:]) for folder in self.folders for start in range(len(parts))]
        candidates += [os.path.join(directory, name), name]
        return next((path for path in candidates if os.path.isfile(path)), None)

    def number(self, directory: str, name: str) -> int:
        number = self.numbers.get((directory, name))
        if number is None:
            path = self.find(directory, name)
            number = self.by_path.setdefault(os.path.realpath(path) if path else name, len(self.files))
            self.numbers[directory, name] = number
            if number == len(self.files):
                self.files.append((name, path))
        return number


def source_text(path: Optional[str]) -> Optional[str]:
    try:
        if not path or os.path.getsize(path) > LARGEST_SOURCE:
            return None
        return Path(path).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None


def site_row(site: Site, sources: Sources) -> list[object]:
    """In the order that page.js unpacks."""
    number = sources.number
    remarks = [(remark.sentence(), [(number(remark.directory, file) if file else -1, int(line), text)
                                    for file, line, _, text in remark.notes()]) for remark in site.remarks]
    file = number(site.remarks[0].directory if site.remarks else "", site.file)
    return [file, site.line, site.function, site.type, site.home, site.counts, remarks,
            describe_run(site), describe_sizes(site), advise(site)]


def embed(value: object) -> str:
    return ENCODER.encode(value).replace("<", "\\u003c")


def render_page(view: View, source_folders: list[str], warnings: list[str]) -> Iterator[str]:
    script = (HERE / "page.js").read_text(encoding="utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = (HERE / "page.html").read_text(encoding="utf-8")
    start, end = (template.replace("@STYLE@", (HERE / "page.css").read_text(encoding="utf-8"))
                  .replace("@SCRIPT_HASH@", script_hash).replace("@SCRIPT@", script).split("@DATA@"))
    sources = Sources(source_folders)
    total = view.total.counts
    head = {"program": view.report.program, "profiles": view.report.profiles, "total": total._asdict(),
            "removed": share(total.served, total.allocations + total.served),
            "siteCount": view.total.sites, "onHeap": view.total.on_heap, "warnings": view.report.warnings}
    yield f'{start}{{"head":{embed(head)},"sites":['
    for first in range(0, len(view.sites), SITES_AT_ONCE):
        rows = [site_row(site, sources) for site in view.sites[first:first + SITES_AT_ONCE]]
        yield (",\n" if first else "") + embed(rows)[1:-1]
    yield '],"files":['
    absent = []
    for index, (name, path) in enumerate(sources.files):
        text = source_text(path)
        if text is None:
            absent.append(name)
        yield (",\n" if index else "") + embed([name, text])
    yield "]}" + end
    if absent:
        warnings.append(f"cannot read {len(absent)} of {len(sources.files)} source files, such as {absent[0]}; "
                        "name their folder with --source-dir")
