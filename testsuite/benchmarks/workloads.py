# SPDX-License-Identifier: GPL-3.0-or-later
"""What is built and run. Each workload has a recipe, which docs/benchmarks.md describes."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from commands import HERE, TOP, Outcome, install, run

SCENARIOS = TOP / "testsuite/unheap.dg/scenarios"
PROGRAMS = HERE / "programs"
THREADS = HERE / "threads"

PRELUDE = """
compile() { eval "$CC" '"$@"'; }
program() { "$METER" $SIMULATOR ./program "$@"; }
. "$0"
"""


@dataclass
class Workload:
    name: str
    recipe: Path
    # A kept build is stale once one of these changes.
    inputs: list[Path]
    variables: dict[str, str] = field(default_factory=dict)

    def step(self, script: str, folder: Path | None = None, /, *, failure: str = "", **variables: str) -> Outcome:
        return run(["bash", "-ec", PRELUDE + script, self.recipe], folder, failure=failure,
                   HERE=str(self.recipe.parent), **self.variables, **variables)

    def setting(self, name: str) -> str:
        return self.step(f'echo "${name}"', **{name: ""}).output.strip()

    @cached_property
    def counts_in_means(self) -> bool:
        return not self.setting("outside_means")

    def fetch(self) -> str:
        """Installs what the recipe needs. Returns the folder of its Debian source, if it has one."""
        install(self.setting("needs").split())
        if package := self.setting("source_package"):
            failure = f"cannot get the source of the Debian package {package}"
            return run([TOP / "scripts/debian-source", package], failure=failure).output.strip()
        return ""


def scenario(source: Path) -> Workload:
    flags = " ".join(re.findall(r'dg-additional-options "(.*)"', source.read_text()))
    inputs = [*SCENARIOS.glob(f"{source.stem}.*"), *SCENARIOS.glob("*.h"), SCENARIOS / "support/driver.c"]
    return Workload(source.stem, HERE / "scenario.sh", inputs, {"SCENARIO": str(source), "SCENARIO_FLAGS": flags})


def program(recipe: Path) -> Workload:
    return Workload(recipe.stem, recipe, [*PROGRAMS.glob(f"{recipe.stem}.*"), *PROGRAMS.glob(f"{recipe.stem}/*")])


def threaded(source: Path) -> list[Workload]:
    inputs = [source, THREADS / "main.c", THREADS / "workload.h"]
    return [Workload(source.stem + suffix, THREADS / recipe, inputs, {"WORKLOAD": source.stem})
            for suffix, recipe in (("", "executable.sh"), ("-shared", "shared.sh"))]


def groups() -> dict[str, list[Workload]]:
    return {
        "scenarios": [scenario(path) for path in sorted(SCENARIOS.glob("*.c")) if not path.name.endswith(".aux.c")],
        "programs": [program(path) for path in sorted(PROGRAMS.glob("*.sh"))],
        "threads": [each for path in sorted(THREADS.glob("*.c")) if path.stem != "main" for each in threaded(path)],
    }
