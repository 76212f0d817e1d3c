# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds workloads, and reuses a build until its compiler or its sources change."""

import hashlib
import json
import os
import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from commands import run, side_by_side
from contenders import Contender, located
from workloads import Workload


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\0".join(texts))).hexdigest()[:16]


@cache
def file_digest(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def compiler_files(command: tuple[str, ...]) -> list[Path]:
    """The driver, and each file that it names to the compiler proper: the plugin, the specs, a profile."""
    plan = run([*command, "-###", "-E", "-xc", os.devnull]).errors
    words = [quoted or bare for quoted, bare in re.findall(r'"([^"\n]*)"|(\S+)', plan)]
    named = [located(command[0]), *(word.split("=", 1)[-1] for word in words)]
    return [Path(name) for name in named if os.path.isfile(name)]


def fingerprint(workload: Workload, source: str, command: tuple[str, ...]) -> str:
    files = [*compiler_files(command), workload.recipe, *sorted(workload.inputs)]
    if source:
        files.append(Path(source, "debian/changelog"))
    return digest(file_digest(path, path.stat().st_mtime_ns) for path in files)


class Build:
    def __init__(self, workload: Workload, source: str, contender: Contender, store: Path) -> None:
        self.workload, self.source, self.contender = workload, source, contender
        self.folder = store / workload.name / digest(contender.command)
        self.record = self.folder / "build-times.json"
        self.fingerprint = fingerprint(workload, source, contender.command)
        self.times = self.kept_times()

    def kept_times(self) -> list[float]:
        try:
            return list(json.loads(self.record.read_text())[self.fingerprint])
        except (FileNotFoundError, KeyError, ValueError):
            return []

    def make(self, **variables: str) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        built = self.workload.step("build", self.folder, SRC=self.source, CC=shlex.join(self.contender.command),
                                   failure=f"{self.workload.name} does not build with {self.contender.name}",
                                   **variables)
        self.times.append(built.seconds)
        self.record.write_text(json.dumps({self.fingerprint: self.times}))

    @property
    def seconds(self) -> float:
        return min(self.times)

    @property
    def code_size(self) -> int:
        sizes = run(["size", "program", *self.folder.glob("*.so")], self.folder).output
        return sum(int(line.split()[0]) for line in sizes.splitlines()[1:])


@dataclass(frozen=True)
class Builder:
    store: Path
    scenario_driver: Path

    def build(self, workload: Workload, contenders: Sequence[Contender], rounds: int) -> list[Build]:
        """Returns a build for each contender. Those that differ only in what they preload share one."""
        source = workload.fetch()
        builds: dict[tuple[str, ...], Build] = {}
        for contender in contenders:
            builds.setdefault(contender.command, Build(workload, source, contender, self.store))
        while due := [build for build in builds.values() if len(build.times) < rounds]:
            side_by_side(lambda build: build.make(SCENARIO_DRIVER=str(self.scenario_driver)), due)
        return [builds[contender.command] for contender in contenders]
