# Each harness's lines become results that tell a pass from a failure, and that do not change with the time taken.

PYTHONPATH=$top_srcdir/testsuite/campaigns "$PYTHON" - <<'END'
from package_outcome import count_sites, find_results

for line, passed, failed in [
    ("{verdict}: t/parse.sh", "PASS", "FAIL"),
    ("  7: long options          {verdict}", "ok", "FAILED (options.at:12)"),
    (" 3/19 Test  #3: parse_hex ...........{verdict}    {time} sec", "   Passed", "***Exception: SegFault"),
    (" 2/11 tiny:unit / parse       {verdict}       {time}s", "OK", "FAIL"),
    ("{verdict} 4 - parses # in {time} s", "ok", "not ok"),
    ("[ {verdict} ] Parser.Empty ({time} ms)", "      OK", " FAILED "),
    ("50%: Checks: 2, Failures: {verdict}, Errors: 0", "0", "1"),
    ("basic:exists  ->  {verdict}  [{time}s]", "passed", "failed: no match"),
    ("   dh_auto_test -a\nparsing at 0x{address} took {time} s: {verdict}", "ok", "failed"),
]:
    first, second, third = (
        find_results(line.format(verdict=verdict, time=time, address=address) + "\n", "")
        for verdict, time, address in [(passed, "0.01", "1f"), (passed, "12.50", "2e"), (failed, "0.01", "1f")]
    )
    assert len(first) == len(third) == 1 and first == second != third, (line, first, second, third)

assert not find_results("checking for gcc... ok\n   dh_auto_test -a\ngcc -o tests/pass fail.c t.ok -Wno-ok\n", "")

assert count_sites("""command: /build -flto=auto -ffat-lto-objects -c a.c
a.c:1:1: optimized: thrown away by the link [unheap]
command: /build -o conftest conftest.c
conftest.c:1:1: optimized: a configure check [unheap]
command: /build -flto=auto a.o
a.c:2:1: missed: in one caller [unheap]
../a.c:2:1: optimized: in another [unheap]
a.c:3:1: missed: everywhere [unheap]
""") == (2, 1)
END
