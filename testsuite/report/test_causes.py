# SPDX-License-Identifier: GPL-3.0-or-later
"""The ranking of causes at the head of the report."""
from .fixture import ReportTest
from .inputs import Example, elf, remarks_chunk

POINTER = ("router.c", 58, "passed through a pointer", "call it by name")
LOGGED = ("log.c", 12, "printed with %p", "")
GLOBAL = ("cache.c", 3, "stored in a global", "")
SITES = [Example(1, line=1, causes=[LOGGED, POINTER], allocations=500),
         Example(2, line=2, causes=[POINTER], allocations=380),
         Example(3, "other", line=3, causes=[GLOBAL], allocations=120), Example(4, line=4, causes=[GLOBAL])]


class Causes(ReportTest):
    def head(self, *arguments: str) -> list[str]:
        return self.report("app", "run", *arguments).split("\n\n")[1].splitlines()[1:]

    def test_each_site_counts_under_its_heaviest_cause(self) -> None:
        self.build(SITES)
        self.assertEqual(self.head("--top", "1"), [
            "  88.0%, from 2 sites: router.c:58: passed through a pointer", "    Try: call it by name",
            "    After it, 50.0%, from 1 site: log.c:12: printed with %p",
            "  12.0%, from 1 site: cache.c:3: stored in a global"])
        first = self.document("app", "run")["causes"][0]
        self.assertEqual((first["allocations"], len(first["sites"]), first["behind"][0]["line"]), (880, 2, 12))
        self.assertEqual(self.head("--function", "other"), ["  100%, from 1 site: cache.c:3: stored in a global"])

    def test_doubts_are_told(self) -> None:
        self.build(SITES)
        self.write("app", elf(remarks_chunk(SITES).replace(b"name\0all\0exact", b"name\0some\0merged")))
        self.assertEqual(self.head()[0], "  50.0%, from 1 site: log.c:12: printed with %p")
        self.assertIn("  up to 38.0%, from 1 site: router.c:58: passed through a pointer "
                      "(or so it seems: a limit made unheap merge objects)", self.head())

    def test_a_cause_of_one_inlined_copy_is_an_upper_bound(self) -> None:
        self.build(SITES[:1])
        self.write("app", elf(remarks_chunk([SITES[0], Example(1, "caller", line=1, causes=[POINTER])])))
        self.assertEqual(self.head(), ["  100%, from 1 site: router.c:58: passed through a pointer",
                                       "    Try: call it by name",
                                       "    After it, up to 100%, from 1 site: log.c:12: printed with %p"])

    def test_the_run_tells_a_full_pool_from_a_missing_one(self) -> None:
        full = ("main.c", 4, "too much for the stack region of 800 bytes in 'main'", "")
        self.build([Example(1, home="region", outcome="uses its caller's stack region where there is one",
                            causes=[full, GLOBAL], allocations=100)])
        run = (self.folder / "run").read_bytes()
        for missed, first in (b"100\t0\t0", "main.c:4"), (b"0\t100\t0", "cache.c:3"), (b"0\t0\t100", "shape.c:1"):
            self.write("run", run.replace(b"\nend", b"\nmissed\t%016x\t%s\nend" % (1, missed)))
            self.assertEqual([line.split(": ")[1] for line in self.head() if "%" in line], [first])

    def test_a_sites_json_has_all_its_causes(self) -> None:
        self.build(SITES)
        causes = self.document("app", "run")["rows"][0]["remarks"][0]["causes"]
        self.assertEqual([(cause["file"], cause["line"], cause["text"], cause["advice"]) for cause in causes],
                         [LOGGED, POINTER])

    def test_a_run_of_another_build_is_named_as_that(self) -> None:
        self.build([Example(1, allocations=5)])
        self.write("app", elf(remarks_chunk([Example(1, home="slot", outcome="moved to the stack")])))
        self.assertIn("The run was of another build", self.report("app", "run"))
