# SPDX-License-Identifier: GPL-3.0-or-later
"""A view as SARIF 2.1.0, for code scanning and editors."""
import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from .budget import Breach, describe_count, growth
from .causes import has_further_causes, headline
from .explain import advise, causes_in_run, describe_run
from .remarks import Note
from .sites import Report, Site
from .text import printable
from .views import View, select

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
ROOT = "%SRCROOT%"
RULES = {
    "stays-on-heap": ("A block stays on the heap",
                      "unheap did not move this block to the stack. The code flow leads to the reason."),
    "falls-back": ("An optimized site still uses the heap",
                   "This site tries the stack first, but some of the run's requests went to the heap."),
    "uncounted-code": ("A library allocates",
                       "Code that was built without unheap's counting allocated on the heap."),
    "optimized": ("A block is taken off the heap", "unheap rewrote this site, and no run shows it to allocate."),
}

Json = dict[str, object]


def valid(text: str) -> str:
    """Names may hold any bytes, and SARIF only Unicode."""
    return printable(text).encode(errors="backslashreplace").decode()


def message(text: str) -> Json:
    """Braces would be placeholders, and [this](that) a link. Other brackets need no escape."""
    text = valid(text)
    if "](" in text:
        text = re.sub(r"[][\\]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def find_checkout() -> str:
    here = Path.cwd()
    return str(next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here))


class Places:
    """Turns the compiler's file names into URIs, relative to the root of the checkout where they lie beneath it."""

    def __init__(self, report: Report, root: str) -> None:
        self.root = Path(os.path.realpath(root))
        self.program = report.program
        # A profile does not say where its files were compiled, but a remark in the same file does.
        self.directories = {remark.file: remark.directory for site in report.sites for remark in site.remarks}
        self.artifacts: dict[str, Json] = {}

    def directory(self, site: Site) -> str:
        return site.remarks[0].directory if site.remarks else \
            self.directories.get(site.file, next(iter(self.directories.values()), ""))

    def artifact(self, site: Site, file: str) -> Json:
        """What has no file is put on the program, since GitHub refuses a result without a location."""
        name = os.path.join(self.directory(site), file) if file else self.program
        if name not in self.artifacts:
            path = Path(os.path.realpath(name.replace("\0", "")))
            self.artifacts[name] = {"uri": quote(bytes(path.relative_to(self.root))), "uriBaseId": ROOT} \
                if path.is_relative_to(self.root) else {"uri": path.as_uri()}
        return self.artifacts[name]

    def physical(self, site: Site, file: str, line: int, column: int) -> Json:
        region = {"startLine": line} | ({"startColumn": column} if column else {})
        physical: Json = {"artifactLocation": self.artifact(site, file)}
        return {"physicalLocation": physical | ({"region": region} if file and line else {})}

    def step(self, site: Site, note: Note) -> Json:
        """A note with no file is about the site."""
        file, line, column, text = note
        place = (file, int(line), int(column)) if file else (site.file, site.line, site.column)
        return self.physical(site, *place) | {"message": message(text)}


def fingerprints(sites: Iterable[Site], places: Places) -> dict[str, str]:
    """An id changes with the line. These last while a site keeps its turn among its like in its function."""
    seen: Counter[str] = Counter()
    result = {}
    for site in sorted(sites, key=lambda site: (site.line, site.column, site.id)):
        uri = site.file and places.artifact(site, site.file)["uri"]
        name = json.dumps([uri, site.function, site.type, site.callee])
        seen[name] += 1
        result[site.id] = hashlib.sha256(f"{name}{seen[name]}".encode()).hexdigest()[:32]
    return result


def rule_of(site: Site) -> str:
    if site.is_outside:
        return "uncounted-code"
    return "stays-on-heap" if site.home == "heap" else "falls-back" if site.counts.heap else "optimized"


def describe(site: Site, report: Report, breaches: list[Breach]) -> str:
    parts = [f"Over budget: {breach.text}" for breach in breaches]
    if report.profiles:
        parts.append(describe_count(site, report))
    if site.remarks:
        reason = "".join(f"; {text}" for *_, text in site.remarks[0].notes())
        parts.append(f"In '{site.function}', {site.remarks[0].sentence()}{reason}")
    advice = advise(site)
    parts += [describe_run(site), advice and f"Try: {advice}"]
    return " ".join(part if part.endswith(".") else f"{part}." for part in parts if part)


def reasons(site: Site, places: Places) -> Json:
    """Each chain of notes is a code flow, and each thing that holds the site is a related location."""
    chains = {tuple(notes): remark for remark in site.remarks
              for notes in (remark.notes(), *(cause.notes() for cause in remark.causes()))}
    flows = [{"threadFlows": [{"locations": [{"location": places.step(site, note)}
                                             for note in (("", "", "", remark.sentence()), *chain)]}]}
             for chain, remark in chains.items() if chain]
    causes = dict.fromkeys((cause.file, cause.line, cause.column,
                            headline(cause) + (cause.advice and f". Try: {cause.advice}"))
                           for remark in site.remarks if has_further_causes(site)
                           for cause in causes_in_run(site, remark))
    related = [places.step(site, cause) | {"id": number} for number, cause in enumerate(causes, 1)]
    return {key: value for key, value in (("codeFlows", flows), ("relatedLocations", related)) if value}


def result(site: Site, report: Report, places: Places, fingerprint: str, breaches: list[Breach]) -> Json:
    rule = rule_of(site)
    level = "error" if breaches else "none" if rule == "optimized" else \
        "warning" if report.old_profiles and growth(site) > 0 else "note"
    location = places.physical(site, site.file, site.line, site.column)
    if site.file:
        location["logicalLocations"] = [{"name": valid(site.function), "kind": "function"}]
    properties: Json = {"site": site.id, "state": site.state, "home": valid(site.home)}
    found: Json = {
        "ruleId": rule, "ruleIndex": list(RULES).index(rule), "kind": "pass" if level == "none" else "fail",
        "level": level, "message": message(describe(site, report, breaches)), "locations": [location],
        **reasons(site, places), "partialFingerprints": {"unheapSite/v1": fingerprint}, "properties": properties}
    if report.profiles:
        properties.update(allocations=site.counts.heap, bytes=site.counts.heap_bytes, served=site.counts.served)
    if report.old_profiles:
        properties.update(oldAllocations=site.old.heap, oldBytes=site.old.heap_bytes)
        found["baselineState"] = "unchanged" if not growth(site) else "updated" if site.old.heap else "new"
    return found


def is_current(site: Site) -> bool:
    """False for a site that only the old run has."""
    return bool(site.remarks) or any(site.counts)


def choose_sites(view: View, breaches: list[Breach]) -> list[Site]:
    """A comparison keeps what did not change, since a scanner takes a missing result for a fixed one."""
    query, report = view.query, view.report
    sites = [site for site in select(report, replace(view.query, everything=True, top=None)).sites if is_current(site)
             and (query.everything or (site.counts.heap if report.profiles else site.home == "heap"))]
    return list(dict.fromkeys([*(site for breach in breaches for site in breach.blamed), *sites[:query.top]]))


def render_sarif(view: View, breaches: list[Breach], root: str, version: str, warnings: list[str]) -> Iterator[str]:
    report = view.report
    places = Places(report, root)
    sites = choose_sites(view, breaches)
    placed = [places.artifact(site, site.file) for site in sites if site.file]
    if placed and not any("uriBaseId" in artifact for artifact in placed):
        warnings.append(f"no site is beneath {root}; name the folder that was built with --source-root")
    rules = [{"id": rule, "shortDescription": {"text": short}, "fullDescription": {"text": full},
              "help": {"text": full}, "properties": {"tags": ["performance"]}} for rule, (short, full) in RULES.items()]
    notifications = [{"level": "warning", "message": message(warning)} for warning in warnings]
    run = {"tool": {"driver": {"name": "unheap", "version": version, "rules": rules}},
           "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
           "originalUriBaseIds": {ROOT: {"uri": places.root.as_uri().removesuffix("/") + "/"}},
           "columnKind": "unicodeCodePoints", "results": []}
    ending = "]}]}"
    yield json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}).removesuffix(ending)
    prints = fingerprints(filter(is_current, report.sites), places)
    blamed = [(breach, set(breach.blamed)) for breach in breaches]
    for index, site in enumerate(sites):
        broken = [breach for breach, culprits in blamed if site in culprits]
        yield (",\n" if index else "\n") + json.dumps(result(site, report, places, prints[site.id], broken))
    yield f"\n{ending}\n"
