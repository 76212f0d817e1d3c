# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs programs that unheap was not tuned on: how many allocations go, and why do the rest stay?"""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import campaign

REPORT_VERSION = 1
REASONS_SHOWN = 3


@dataclass(frozen=True)
class Package:
    """BUILD sees CC, CFLAGS and LDFLAGS. WORKLOAD must print the same each time."""

    build: str
    program: str
    workload: str


PACKAGES = {
    "byacc": Package(
        "./configure; make",
        "yacc",
        "for name in grammar calc calc3 code_calc; do ./yacc -v -d test/$name.y; cat y.tab.c y.output; done",
    ),
    "cmark": Package(
        "cmake -B out -DCMARK_SHARED=Off -DCMARK_TESTS=Off -DCMAKE_BUILD_TYPE=None; make -C out",
        "out/src/cmark",
        "for format in html man commonmark; do out/src/cmark -t $format test/spec.txt README.md; done",
    ),
    "discount": Package(
        "./configure.sh; make markdown",
        "markdown",
        # It spells mail addresses with random entities.
        "for text in tests/*.text README INSTALL; do ./markdown $text | sed 's/&#[0-9a-fx]*;//g'; done",
    ),
    "ed": Package(
        './configure CC="$CC" CFLAGS="$CFLAGS" LDFLAGS="$LDFLAGS"; make ed',
        "ed",
        r"printf '%s\n' 'g/the/s//THE/g' 'g/^$/d' '1,200t$' 'g/line/m0' u '1,20j' ,p Q | ./ed -s doc/ed.texi",
    ),
    "flex": Package(
        "autoreconf -fi; ./configure --disable-bootstrap --disable-nls; make -C src flex",
        "src/flex",
        "for name in src/scan.l examples/manual/pascal.lex examples/manual/dates.lex; do src/flex -t $name; done",
    ),
    "indent": Package(
        "./configure; make -C src indent",
        "src/indent",
        "for name in src/*.c; do src/indent -kr -st $name; done",
    ),
    "original-awk": Package(
        'make CC="$CC $LDFLAGS"',
        "a.out",
        # The examples from the language's book, then a word count.
        """cd testdir
        for example in p.[1-3]? p.4[0-6]; do ../a.out -f $example countries; done
        ../a.out '{ for (i = 1; i <= NF; i++) { w = tolower($i); gsub(/[^a-z]/, "", w); n[w]++ } }
            END { for (w in n) printf "%s %d\\n", w, n[w] }' bib""",
    ),
    "pkgconf": Package(
        "./configure --disable-shared; make pkgconf",
        "pkgconf",
        """for name in foo bar baz quotes multiline framework-1 framework-2 private-libs-duplication; do
        ./pkgconf --with-path=tests/lib1 --static --cflags --libs $name; done""",
    ),
    "sed": Package(
        "./configure --disable-nls; make SUBDIRS=.",
        "sed/sed",
        r"sed/sed -E 's/([a-z]+) +([a-z]+)/\2 \1/g; /^@(node|section)/h; /^$/G; y/abc/ABC/' doc/sed.texi",
    ),
    "tree": Package(
        'make CC="$CC" CFLAGS="$CFLAGS"',
        "tree",
        "for format in -h -J -X; do ./tree -p -s $format /usr/include; done",
    ),
}


@dataclass(frozen=True)
class Run:
    output: str
    allocations: int
    rows: list[dict[str, Any]]


def run_counted(name: str, plugin: Path, options: list[str]) -> Run:
    package = PACKAGES[name]
    flags = " ".join(["-O2", "-flto", *(campaign.OPTION + option for option in ["count", "record", *options])])
    with tempfile.TemporaryDirectory() as scratch:
        folder = campaign.copy_source(name, Path(scratch))

        def step(recipe: str, **variables: str) -> str:
            done = campaign.run_recipe(recipe, folder, {**campaign.driver_variables(plugin), **variables})
            if done.returncode != 0:
                sys.exit(f"{name}: this failed: {recipe}\n{done.stdout[-2000:]}")
            return done.stdout

        step(package.build, CFLAGS=flags, LDFLAGS=flags)
        output = step(package.workload, UNHEAP_PROFILE=f"{scratch}/%p.profile")
        step(f"unheap-report --json {package.program} ../*.profile >../report.json")
        report = json.loads(Path(scratch, "report.json").read_text())
    if report["version"] != REPORT_VERSION:
        sys.exit(f"unheap-report writes version {report['version']} of its format, not {REPORT_VERSION}")
    return Run(output, report["total"]["counts"]["allocations"], report["rows"])


def reason(row: dict[str, Any]) -> str:
    """The site's first cause, less the names and numbers that tell like sites apart."""
    if not row["remarks"]:
        return "no remark was recorded"
    if row["home"] != "heap":
        return "escaped on this path" if row["home"] == "partial" else f"its {row['home']} could not serve it"
    causes = row["remarks"][0]["causes"]
    text = causes[0]["text"] if causes else "no reason was recorded"
    return re.sub(r"\b\d+\b", "N", re.sub(r"(?<!\w)'[^']*'", "X", text))


def survey(arguments: argparse.Namespace, name: str) -> bool:
    before = run_counted(name, arguments.plugin, ["analyze-only"])
    after = run_counted(name, arguments.plugin, [])
    if after.output != before.output or not before.allocations:
        print(f"FAIL {name}: {'its output changes' if before.allocations else 'no allocation was counted'}", flush=True)
        return False
    removed = 1 - after.allocations / before.allocations
    lines = [f"{name}: {removed:.1%} removed; {before.allocations} allocations became {after.allocations}"]
    weights: Counter[str] = Counter()
    busiest: dict[str, dict[str, Any]] = {}
    for row in sorted(after.rows, key=lambda row: -int(row["counts"]["allocations"])):
        weights[reason(row)] += row["counts"]["allocations"]
        busiest.setdefault(reason(row), row)
    for text, count in (+weights).most_common(REASONS_SHOWN):
        row = busiest[text]
        where = f"{row['function']}, {Path(row['file']).name}:{row['line']}"
        lines.append(f"{count / after.allocations:8.1%} {text} (most in {where})")
    print("\n".join(lines), flush=True)
    return True


def main() -> None:
    arguments = campaign.argument_parser("survey", __doc__, PACKAGES).parse_args()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = list(pool.map(lambda name: survey(arguments, name), arguments.only))
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
