# SPDX-License-Identifier: GPL-3.0-or-later
"""What the campaigns share: options, Debian's sources, and measured commands."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

OPTION = "-fplugin-arg-unheap-"
SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "unheap-campaigns"


def argument_parser(command: str, description: str | None, names: Iterable[str] = ()) -> argparse.ArgumentParser:
    """NAMES are the campaign's parts, of which the user may choose some."""
    parser = argparse.ArgumentParser(prog=command, description=description)
    add = parser.add_argument
    add("--cc", default=os.environ.get("CC", "gcc"), help="the GCC that the plugin was built for (default: $CC or gcc)")
    add("--plugin", type=plugin_path, default="unheap.so", help="unheap.so in its build folder (default: ./unheap.so)")
    add("--jobs", type=positive, default=os.cpu_count(), help="commands at a time (default: one per core)")
    if choices := list(names):
        add("--only", nargs="+", choices=choices, default=choices, metavar="NAME", help=f"some of {', '.join(choices)}")
    return parser


def plugin_path(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"no plugin at {text}: run this in the build folder, or name the plugin")
    return Path(text).absolute()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def debian_source(package: str) -> Path:
    done = subprocess.run([SCRIPTS / "debian-source", package], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"cannot get the source of the Debian package {package}")
    return Path(done.stdout.rstrip("\n"))


def run_recipe(recipe: str, folder: Path, variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
    """Runs shell commands until one fails. Both of their output streams end up in `stdout`."""
    return subprocess.run(
        ["sh", "-ec", recipe],
        cwd=folder,
        env={**os.environ, "LC_ALL": "C", **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def copy_source(package: str, scratch: Path) -> Path:
    return Path(shutil.copytree(debian_source(package), scratch / package, symlinks=True))


def driver_variables(plugin: Path) -> dict[str, str]:
    """Names the build's unheap-gcc through PATH, since build systems split a CC that has a space in it."""
    return {"CC": "unheap-gcc", "PATH": f"{plugin.parent}{os.pathsep}{os.environ['PATH']}"}


def compile_and_measure(command: list[str]) -> tuple[str, int]:
    """Returns what the compiler printed on stderr, and the peak resident KiB of its largest process."""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        assert process.stderr
        diagnostics = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed:\n{diagnostics[-2000:]}")
    return diagnostics, usage.ru_maxrss


def finish(passed: int, failed: int) -> None:
    print(f"{passed} passed, {failed} failed")
    sys.exit(0 if passed and not failed else 1)
