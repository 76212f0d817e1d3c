# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds a Debian source tree with its own rules and the given compilers, and keeps what happened in a folder.

The folder holds `build.log`, `tests.log` (the files that the test harnesses wrote), `remarks.log` and `status`.
`status` comes last, so a folder without it is an unfinished build.
"""

import fcntl
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

STORE_FORMAT = 1
SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
PROFILE = "nodoc"
TIMED_OUT = 124
HARNESS_LOGS = ("meson-logs/testlog.txt", "Testing/Temporary/LastTest.log")
# A compiler that crashes in a configure check only turns a feature off, and nothing but these files tells of it.
CONFIGURE_LOGS = ("config.log", "meson-logs/meson-log.txt", "CMakeFiles/CMakeError.log")


class Unfinished(Exception):
    """The build has no result that is worth keeping."""


@dataclass(frozen=True)
class Toolchain:
    """C and CXX are commands. PARTS are the files, besides GCC, on which their output depends."""

    name: str
    c: tuple[str, ...]
    cxx: tuple[str, ...]
    parts: tuple[Path, ...] = ()

    def versions(self) -> list[str]:
        return [output_of(command[0], "-dumpfullversion") for command in (self.c, self.cxx)]

    def identity(self) -> list[object]:
        banners = [output_of(command[0], "--version") for command in (self.c, self.cxx)]
        checksums = [hashlib.sha256(part.read_bytes()).hexdigest() for part in self.parts]
        return [banners, checksums, self.c[1:], self.cxx[1:]]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def tree_checksum(source: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(source.rglob("*")):
        if path.is_file():
            digest.update(bytes(path.relative_to(source)) + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def install_build_dependencies(sources: list[Path]) -> None:
    """All at once and before any build, so that configure finds the same libraries on both sides."""
    check = ["dpkg-checkbuilddeps", "-I", "-B", "-P", PROFILE]
    lacking = [source for source in sources if subprocess.run(check, cwd=source, capture_output=True).returncode]
    if not lacking:
        return
    print("Installing the build dependencies of", *(source.name for source in lacking), file=sys.stderr)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    if os.geteuid() != 0:
        apt.insert(0, "sudo")
    # One unreachable source need not matter; if it does, the next command says so.
    subprocess.run([*apt, "update"], stdout=sys.stderr)
    install = [*apt, "build-dep", "--arch-only", "-P", PROFILE, "--no-install-recommends", "--no-remove"]
    if subprocess.run([*install, *lacking], stdout=subprocess.DEVNULL).returncode != 0:
        sys.exit("cannot install the build dependencies")


def write_shims(toolchain: Toolchain, folder: Path, remarks: Path) -> None:
    """Puts the toolchain under each name by which a build may call a compiler."""
    version = output_of(toolchain.c[0], "-dumpversion")
    machine = output_of("dpkg-architecture", "-qDEB_HOST_GNU_TYPE")  # Rules use Debian's name, whatever the compiler's.
    # The compiler may be a wrapper that calls gcc by name, so it must not find the shims.
    start = f"#!/bin/sh\nPATH={shlex.quote(os.environ['PATH'])}\n"
    if toolchain.parts:
        # Remarks on stderr would upset configure checks and tests, so each command gets a file for them.
        start += f"""log={shlex.quote(str(remarks))}/$$
printf '\\ncommand: %s\\n' "$PWD $*" >>"$log"
set -- "-fopt-info-ipa-optimized-missed=$log" "$@"
"""
    folder.mkdir()
    # Some configure scripts prefer Clang wherever it is installed.
    for command, names in (toolchain.c, ["gcc", "cc", "clang"]), (toolchain.cxx, ["g++", "c++", "clang++"]):
        script = f'{start}exec {shlex.join(command)} "$@"\n'
        for name in *names, f"{names[0]}-{version}":
            for shim in folder / name, folder / f"{machine}-{name}":
                shim.write_text(script)
                shim.chmod(0o755)


def read(path: Path) -> str:
    return path.read_text(errors="replace")


def collect_tests(tree: Path) -> str:
    logs = [result.with_suffix(".log") for result in tree.rglob("*.trs")]
    logs += [log for pattern in HARNESS_LOGS for log in tree.rglob(pattern)]
    return "".join(f"==> {log.relative_to(tree)} <==\n{read(log)}\n" for log in sorted(logs) if log.is_file())


def collect_crashes(tree: Path) -> str:
    logs = [log for pattern in CONFIGURE_LOGS for log in tree.rglob(pattern)]
    return "".join(line for log in logs for line in re.findall(r"^.*internal compiler error.*\n", read(log), re.M))


def collect_remarks(folder: Path) -> str:
    """Keeps each command, and unheap's remarks but not the rest of GCC's."""
    lines = (line for log in sorted(folder.iterdir()) for line in read(log).splitlines())
    return "".join(f"{line}\n" for line in lines if line.startswith("command: ") or line.endswith("[unheap]"))


class Builder:
    def __init__(self, store: Path, lto: bool, flags: list[str], timeout: int) -> None:
        self.store = store
        self.timeout = timeout
        self.variables = {
            "LC_ALL": "C.UTF-8",
            "DEB_BUILD_PROFILES": PROFILE,
            # One job, since the output of two would be mixed.
            "DEB_BUILD_OPTIONS": f"{PROFILE} parallel=1 optimize={'+' if lto else '-'}lto",
            **{f"DEB_{kind}FLAGS_APPEND": shlex.join(flags) for kind in ("C", "CXX", "LD") if flags},
        }
        self.running: set[subprocess.Popen[bytes]] = set()
        self.stopped = False
        self.lock = threading.Lock()

    def stop(self) -> None:
        with self.lock:
            self.stopped = True
            for process in self.running:
                process.terminate()

    def result(self, source: Path, toolchain: Toolchain, again: bool) -> Path:
        """Returns the folder of this build, and builds only if there is none yet, or if AGAIN."""
        identity = toolchain.identity()
        name, version = (
            output_of("dpkg-parsechangelog", "-l", source / "debian/changelog", "-S", field)
            for field in ("Source", "Version")
        )
        key = repr((STORE_FORMAT, tree_checksum(source), self.variables, identity))
        folder = self.store / f"{name}_{version}" / f"{toolchain.name}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        with open(folder / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if again:
                (folder / "status").unlink(missing_ok=True)
            if not (folder / "status").exists():
                status = self.build(source, toolchain, folder)
                if toolchain.identity() != identity:
                    raise Unfinished(f"the {toolchain.name} compiler changed during the build")
                (folder / "status.new").write_text(f"{status}\n")
                (folder / "status.new").rename(folder / "status")
        return folder

    def build(self, source: Path, toolchain: Toolchain, folder: Path) -> int:
        log = folder / "build.log"
        with tempfile.TemporaryDirectory(prefix="package-") as name:
            scratch = Path(name).resolve()
            tree = Path(shutil.copytree(source, scratch / "source", symlinks=True))
            for part in "home", "tmp", "remarks":
                (scratch / part).mkdir()
            write_shims(toolchain, scratch / "bin", scratch / "remarks")
            places = {"PATH": f"{scratch}/bin:{SYSTEM_PATH}", "HOME": f"{scratch}/home", "TMPDIR": f"{scratch}/tmp"}
            status = self.run_rules(tree, {**self.variables, **places}, log)
            texts = {
                "build.log": read(log) + collect_crashes(tree),
                "tests.log": collect_tests(tree),
                "remarks.log": collect_remarks(scratch / "remarks"),
            }
        for file, text in texts.items():
            (folder / file).write_text(text.replace(str(scratch), "/build"))
        return status

    def run_rules(self, tree: Path, variables: dict[str, str], log: Path) -> int:
        # timeout passes a signal on to the whole build. dpkg-buildpackage sets the variables that rules may expect.
        command = ["timeout", "--kill-after=10", str(self.timeout)]
        command += ["dpkg-buildpackage", "--no-check-builddeps", "--rules-target=build-arch"]
        with self.lock, open(log, "wb") as output:
            if self.stopped:
                raise Unfinished("interrupted")
            process = subprocess.Popen(
                command, cwd=tree, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT
            )
            self.running.add(process)
        status = process.wait()
        with self.lock:
            self.running.remove(process)
        if status == TIMED_OUT:
            raise Unfinished(f"not done after {self.timeout} s; see {log}")
        if self.stopped or not 0 <= status < TIMED_OUT:
            raise Unfinished(f"the build was killed; see {log}")
        return status
