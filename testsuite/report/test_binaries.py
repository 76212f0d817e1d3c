# SPDX-License-Identifier: GPL-3.0-or-later
"""Binaries as real tools leave them: archived, compressed and stripped."""
import os
import subprocess

from unheap_report.elf import read_outline
from unheap_report.errors import InputError
from unheap_report.remarks import read_remarks

from .fixture import SITES, ReportTest
from .inputs import COMMAND, elf, profile, remarks_chunk

ALL = [2, 4, 5, 3, 1]
STRIPPED = "it is stripped and has no remarks: eu-strip and llvm-strip remove them"


class BinaryTest(ReportTest):
    def shell(self, script: str) -> str:
        return subprocess.run(["sh", "-ec", script], cwd=self.folder, check=True, stdout=subprocess.PIPE,
                              text=True).stdout

    def link(self, name: str, flags: str = "") -> None:
        self.write("remarks", remarks_chunk(SITES))
        self.write("main.c", rb'asm(".pushsection .unheap.remarks; .incbin \"remarks\"; .popsection");'
                   b"int main(void) { return 0; }")
        self.shell(f"gcc -g -Wl,--build-id main.c {flags} -o {name}")


class Containers(BinaryTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("objects/a name that is rather long.o", elf(remarks_chunk(SITES[:2]) + b"\0"))
        self.write("b.o", elf(remarks_chunk(SITES[2:])))

    def test_every_class_and_byte_order(self) -> None:
        for word in "IQ":
            for order in "<>":
                self.write("other", elf(remarks_chunk(SITES[:2]) + bytes(5) + remarks_chunk(SITES[2:]), word, order))
                self.assertEqual(self.ids("other"), ALL)

    def test_every_kind_of_archive(self) -> None:
        for name, script in [
                ("plain.a", "ar rcS plain.a objects/*.o b.o"),
                ("thin.a", "ar rcST thin.a objects/*.o b.o"),
                ("lib/thin.a", "mkdir lib; ar rcST lib/thin.a objects/*.o b.o"),
                ("twins.a", "cp objects/*.o lib/b.o; ar qcS twins.a b.o lib/b.o"),
                ("mixed.a", "echo >tiny; seq 99 >text; ar qcS mixed.a tiny b.o text objects/*.o tiny"),
                ("nested.a", "ar rcS lib/plain.a b.o; ar rcST inner.a objects/*.o;"
                             "ar rcST nested.a lib/plain.a inner.a")]:
            with self.subTest(name):
                self.shell(script)
                self.assertEqual(self.ids(name), ALL)

    def test_a_thin_archive_follows_a_rebuilt_member(self) -> None:
        self.shell("ar rcST thin.a b.o")
        for sites, expected in (SITES, ALL), (SITES[:1], [1]):
            self.write("b.o", elf(remarks_chunk(sites)))
            self.assertEqual(self.ids("thin.a"), expected)

    def test_a_thin_archive_names_its_missing_member(self) -> None:
        self.shell("ar rcST thin.a objects/*.o b.o; rm b.o")
        self.assertRegex(self.command("thin.a").stderr, r"^unheap-report: thin\.a: .*b\.o")

    def test_a_cut_archive_is_refused(self) -> None:
        self.shell("ar rcS whole.a objects/*.o b.o")
        whole = (self.folder / "whole.a").read_bytes()
        last = whole.rindex(b"b.o/")
        for size in [*range(last + 1, last + 140, 7), last + 60, *range(last + 140, len(whole) - 1, 40)]:
            with self.subTest(size - last):
                self.write("cut.a", whole[:size])
                self.assertRaisesRegex(InputError, "cut.a: truncated", read_remarks, str(self.folder / "cut.a"))

    def test_odd_names(self) -> None:
        self.write("list", b"absent")
        for name in "-h", "@list", "a'\"$(b) *\n\\", "\udcff":
            self.write(name, (self.folder / "b.o").read_bytes())
            self.assertEqual(self.ids("objects/a name that is rather long.o", f"--library={name}"), ALL)
            subprocess.run(["ar", "qcS", "odd.a", f"./{name}"], cwd=self.folder, check=True)
        self.shell("ar qS odd.a objects/*.o; mv odd.a @list")
        self.assertEqual(self.ids("@list"), ALL)

    def test_compressed_sections(self) -> None:
        """objcopy compresses only what it takes for debug information."""
        self.link("app")
        for kind in "zlib", "zstd":
            self.shell(f"""objcopy --rename-section .unheap.remarks=.debug_remarks app packed
                           objcopy --compress-debug-sections={kind} packed
                           objcopy --rename-section .debug_remarks=.unheap.remarks packed
                           rm -f packed.a; ar rcS packed.a packed""")
            self.assertRegex(self.shell("readelf -Wt packed"), rf"\.unheap\.remarks\n.*\n.*\n +{kind.upper()}")
            self.assertEqual([self.ids("packed"), self.ids("packed.a")], [ALL, ALL])

    def test_a_damaged_compressed_section(self) -> None:
        self.link("app")
        self.shell("eu-elfcompress --force --name .unheap.remarks app")
        self.assertEqual(self.ids("app"), ALL)
        self.write("app", (self.folder / "app").read_bytes().replace(b"\0\0\0\0x\xda", b"\0\0\0\0xx"))
        self.assert_refused("app: truncated, damaged or incomplete", "app")

    def test_without_readelf(self) -> None:
        result = subprocess.run([*COMMAND, "app"], cwd=self.folder, env={"PATH": "/absent"}, capture_output=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"the package binutils", result.stderr)


class Stripping(BinaryTest):
    def setUp(self) -> None:
        super().setUp()
        self.link("app")
        self.expected = self.report("app", "run")

    def assert_whole(self, *arguments: str) -> None:
        self.assertEqual(self.report("app", "run", *arguments), self.expected)
        self.assertEqual(self.ids("app", *arguments), ALL)

    def assert_lost(self, detail: str = "") -> None:
        for arguments, status in ("app", 1), ("app run", 0):
            result = self.command(*arguments.split())
            self.assertEqual(result.returncode, status)
            self.assertIn(f"app: {STRIPPED}", result.stderr)
            self.assertIn(detail, result.stderr)

    def test_strip_keeps_remarks_and_reading_changes_no_file(self) -> None:
        self.shell("objcopy --only-keep-debug app app.debug; strip app")
        listing = "ls -Rli --full-time; cksum app app.debug"
        before = self.shell(listing)
        self.assert_whole()
        self.assertEqual(self.ids("app.debug"), ALL)
        self.assertEqual(self.shell(listing), before)

    def test_the_loss_is_told(self) -> None:
        self.shell("cp app whole")
        for tool in "eu-strip", "llvm-strip", "llvm-strip --strip-sections":
            with self.subTest(tool):
                self.shell(f"{tool} whole -o app")
                self.assert_lost("--debug-file")
                self.assert_whole("--debug-file", "whole")

    def test_stripping_is_not_blamed_for_what_was_never_there(self) -> None:
        self.shell("objcopy --remove-section .unheap.remarks app")
        self.assert_refused("app: no recorded remarks", "app")
        self.shell("eu-strip app -f app.debug")
        self.assert_refused("app: no recorded remarks", "app")

    def test_a_debug_link_is_followed(self) -> None:
        for flags in "", "-Wl,--build-id=none":
            for script in ("eu-strip app -f app.debug", "llvm-objcopy --only-keep-debug app app.debug; llvm-strip app;"
                           "llvm-objcopy --add-gnu-debuglink=app.debug app"):
                with self.subTest(flags + script):
                    self.link("app", flags)
                    self.shell(script)
                    self.assert_whole()

    def test_each_place_of_a_debug_link(self) -> None:
        self.shell("eu-strip app -f app.debug; mkdir .debug bin; mv app.debug .debug; echo junk >app.debug")
        self.assert_whole()
        self.shell("ln -s ../app bin/link")
        self.assertEqual(self.ids("bin/link"), ALL)
        self.shell('rm app.debug; mkdir -p "root$(pwd -P)"; mv .debug/app.debug "root$(pwd -P)"')
        self.assert_lost("its debug file app.debug was not found")
        self.assert_whole("--debug-dir", "root")

    def test_a_debug_file_is_found_by_build_id(self) -> None:
        """As dh_strip lays it out."""
        build_id = read_outline(str(self.folder / "app")).build_id
        debug = f"root/.build-id/{build_id[:2]}/{build_id[2:]}.debug"
        self.shell(f"""mkdir -p {os.path.dirname(debug)}
                       objcopy --only-keep-debug --compress-debug-sections app {debug}
                       llvm-strip app""")
        self.assert_lost()
        self.assert_whole("--debug-dir", "root")

    def test_the_debug_file_of_another_build_is_not_used(self) -> None:
        for flags in "", "-Wl,--build-id=none":
            with self.subTest(flags):
                self.link("app", flags)
                self.link("other", f"{flags} -O2")
                self.shell("eu-strip app -f app.debug; eu-strip other -f app.debug")
                self.assert_lost("app.debug is damaged or from another build")
                self.assert_refused("app.debug: not the debug file of this build", "app", "--debug-file=app.debug")

    def test_a_named_debug_file_must_be_of_use(self) -> None:
        self.shell("llvm-strip app")
        self.assert_refused("app: no recorded remarks: it is stripped too", "app", "--debug-file", "app")
        self.assert_refused("absent: No such file", "app", "--debug-file", "absent")
        self.link("whole", "-Wl,--build-id=none")
        self.shell("llvm-strip whole -o app")
        self.assert_refused("no build id or debug link to check whole against", "app", "--debug-file", "whole")

    def test_shared_objects_of_the_run(self) -> None:
        """Only a counted one is blamed, since the system's libraries are all stripped."""
        self.shell("gcc -shared -s -xc /dev/null -o libunheap.so.1")
        self.link("libcache.so", "-shared -Wl,--no-as-needed -L. -l:libunheap.so.1")
        self.shell("eu-strip libcache.so -f cache.debug")
        self.write("app", elf(remarks_chunk(SITES[:2])))
        objects = [str(self.folder / name) for name in ("app", "libunheap.so.1", "libcache.so")]
        self.write("run", profile(SITES, objects))
        self.assertEqual(self.report("app", "run"), self.expected)
        self.shell("mv cache.debug moved")
        warnings = self.command("app", "run").stderr
        self.assertIn(f"libcache.so: {STRIPPED}", warnings)
        self.assertEqual(warnings.count(STRIPPED), 1)
        self.assert_whole("--library", "libcache.so", "--debug-file", "moved")
