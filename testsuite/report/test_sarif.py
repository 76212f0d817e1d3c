# SPDX-License-Identifier: GPL-3.0-or-later
"""--sarif. Under scripts/validate-sarif, every log is also checked against the schema."""
import json
import os
import subprocess
from dataclasses import replace
from typing import Any

from .fixture import SITES, ReportTest
from .inputs import COMMAND, Call, Example, elf, profile, remarks_chunk


def place(location: Any) -> str:
    physical = location["physicalLocation"]
    return f"{physical['artifactLocation']['uri']}:{physical['region']['startLine']}"


def steps(locations: Any) -> list[tuple[str, str]]:
    return [(place(location), location["message"]["text"]) for location in locations]


class Sarif(ReportTest):
    def results(self, options: str = "run", status: int = 0, folder: str = ".") -> Any:
        ran = subprocess.run([*COMMAND, self.folder / "app", "--sarif", *options.split()], cwd=self.folder / folder,
                             capture_output=True, text=True)
        self.assertEqual(ran.returncode, status, ran.stderr)
        if schema := os.environ.get("SARIF_SCHEMA"):
            subprocess.run(["/usr/bin/python3", "-m", "jsonschema", schema], input=ran.stdout, text=True, check=True)
        log = json.loads(ran.stdout)
        json.dumps(log, ensure_ascii=False).encode()  # Fails on half of a surrogate pair.
        self.assertEqual(log["version"], "2.1.0")
        run, = log["runs"]
        for result in run["results"]:
            self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        self.warnings = [note["message"]["text"] for note in run["invocations"][0]["toolExecutionNotifications"]]
        return run["results"]

    def levels(self, options: str, status: int = 0) -> list[tuple[int, str]]:
        return [(int(result["properties"]["site"], 16), result["level"]) for result in self.results(options, status)]

    def test_a_result_has_place_counts_reason_and_advice(self) -> None:
        first, second, _ = self.results()
        self.assertEqual(first["locations"][0]["physicalLocation"], {
            "artifactLocation": {"uri": "src/shape.c", "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": 8, "startColumn": 3}})
        self.assertEqual(first["message"]["text"], (
            "250 heap allocations (6,000 bytes). In 'insert', 'struct node' (24 bytes) is GlobalEscape: stays on the "
            "heap; passed to 'remember' as argument 1; which stores it in the global 'cache'. "
            "Try: keep a copy in the cache."))
        self.assertEqual(steps(step["location"] for step in first["codeFlows"][0]["threadFlows"][0]["locations"]), [
            ("src/shape.c:8", "'struct node' (24 bytes) is GlobalEscape: stays on the heap"),
            ("src/shape.c:9", "passed to 'remember' as argument 1"),
            ("src/lib/cache.c:2", "which stores it in the global 'cache'")])
        self.assertEqual((first["ruleId"], first["properties"]["allocations"]), ("stays-on-heap", 250))
        self.assertEqual(second["ruleId"], "falls-back")
        self.assertIn("'char[]' is ArgEscape", second["message"]["text"])

    def test_every_cause_is_a_related_location(self) -> None:
        self.build([replace(SITES[1], causes=[("a.c", 4, "one", "mend it"), ("", 0, "two", "")])])
        self.assertEqual(steps(self.results()[0]["relatedLocations"]),
                         [("src/a.c:4", "one. Try: mend it"), ("src/shape.c:8", "two")])

    def test_which_sites_are_results(self) -> None:
        self.assertEqual(self.levels(""), [(2, "note"), (4, "note"), (5, "note")])
        self.assertEqual(self.levels("--all")[3:], [(3, "none"), (1, "none")])
        self.assertEqual(self.levels("run --top 2"), [(2, "note"), (3, "note")])
        self.assertEqual(self.levels("run --function area"), [])

    def test_the_sites_to_blame_are_errors_and_never_cut(self) -> None:
        self.assertEqual(self.levels("run --max-allocations 99", 3), [(2, "error"), (3, "error"), (4, "note")])
        self.assertEqual(self.levels("run --max-allocations 99 --top 1", 3), [(2, "error"), (3, "error")])
        self.assertIn("Over budget: 350 heap", self.results("run --max-allocations 99", 3)[0]["message"]["text"])

    def test_a_comparison(self) -> None:
        self.write("old", profile([SITES[1], replace(SITES[2], allocations=9), Example(9, "gone", allocations=1)]))
        self.assertEqual([(result["baselineState"], result["level"]) for result in self.results("run --compare old")],
                         [("updated", "warning"), ("new", "warning"), ("unchanged", "note")])
        self.assertEqual(self.levels("run --compare old --max-increase 10", 3),
                         [(3, "error"), (4, "warning"), (2, "note")])

    def test_uncounted_code_has_a_location(self) -> None:
        self.write("run", profile(SITES[:1], calls=[Call(9, line=30, allocations=7)], outside=(2, 64)))
        call, rest = self.results()
        self.assertEqual((call["ruleId"], place(call["locations"][0])), ("uncounted-code", "src/shape.c:30"))
        self.assertEqual(rest["locations"],
                         [{"physicalLocation": {"artifactLocation": {"uri": "app", "uriBaseId": "%SRCROOT%"}}}])

    def test_fingerprints_outlast_edits_filters_and_counts(self) -> None:
        before = [result["partialFingerprints"] for result in self.results()]
        self.assertEqual(len(set(map(str, before))), 3)
        self.build([replace(site, id=99 - site.id, line=site.line + 7, allocations=2 * site.allocations)
                    for site in SITES])
        after = self.results("run --max-allocations 0", 3)
        self.assertEqual([result["partialFingerprints"] for result in after], before)
        self.assertEqual(self.results("run --home heap --sort live")[0]["partialFingerprints"], before[2])

    def test_paths_are_relative_to_the_checkout(self) -> None:
        self.write(".git/HEAD", b"")
        self.write("build/Makefile", b"")
        files = ["../a b/\u00e9#%?:\udcff.c", str(self.folder / "abs.c"), "/usr/include/x y.h"]
        sites = [Example(line, file=file, line=line, allocations=9 - line) for line, file in enumerate(files, 1)]
        self.build(sites)
        self.assertEqual([place(result["locations"][0]) for result in self.results("../run", folder="build")],
                         ["a%20b/%C3%A9%23%25%3F%3A%FF.c:1", "abs.c:2", "file:///usr/include/x%20y.h:3"])

    def test_a_build_from_another_machine(self) -> None:
        self.write("app", elf(remarks_chunk(SITES, "/builder/project/src")))
        self.results()
        self.assertIn("--source-root", self.warnings[0])
        self.assertEqual(place(self.results("run --source-root /builder/project")[0]["locations"][0]), "src/shape.c:8")
        self.assertEqual(self.warnings, [])

    def test_names_stay_text(self) -> None:
        name = '{0} \\[link](1) "\udcff\x1b'
        self.build([Example(1, name, line=0, type=name, notes=[("shape.c", 1, name)], allocations=1)])
        result, = self.results()
        escaped = r'{{0}} \\\[link\](1) "\\udcff\\x1b'
        self.assertEqual(result["message"]["text"].count(escaped), 3)
        self.assertEqual(result["relatedLocations"][0]["message"]["text"], escaped)
        self.assertNotIn("region", result["locations"][0]["physicalLocation"])

    def test_bad_options(self) -> None:
        for other in "--json", "--html=page", "--by=type":
            self.assert_refused("--sarif does not go with", "app", "--sarif", other)
        self.assert_refused("--source-root needs --sarif", "app", "--source-root", ".")
