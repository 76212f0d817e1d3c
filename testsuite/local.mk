## make check. docs/testing.md describes the suites.

SUITES += unheap.dg
SUITES += testsuite/benchmarks/test_benchmark.py

check_PROGRAMS += testsuite/count-allocations.so
testsuite_count_allocations_so_SOURCES = testsuite/count-allocations.c
testsuite_count_allocations_so_CFLAGS = $(AM_CFLAGS) -fPIC
testsuite_count_allocations_so_LDFLAGS = -shared

## A missing package must be named before any test fails to compile. The variable hides the target from
## Automake, which would take this for a new rule in place of its own.
building_tests = check-am
$(building_tests): test-packages
.PHONY: test-packages
test-packages:
	@test -z "$(MISSING_TEST_PACKAGES)" || \
		{ echo "make check: install $(MISSING_TEST_PACKAGES), and run configure again" >&2; exit 1; }

check-local:
	@set -f; top_srcdir="$(abs_srcdir)" top_builddir="$(abs_builddir)" CC="$(CC)" CXX="$(CXX)" PYTHON="$(PYTHON)" \
		UNHEAP_GCC="$(abs_builddir)/unheap-gcc" UNHEAP_PLUGIN="$(abs_builddir)/unheap.so" \
		CUNIT_CFLAGS="$(CUNIT_CFLAGS)" CUNIT_LIBS="$(CUNIT_LIBS)" GMP_CFLAGS="$(GMP_CFLAGS)" GMP_LIBS="$(GMP_LIBS)" \
		PYTHONDONTWRITEBYTECODE=1 $(srcdir)/testsuite/run-suites $(SUITES)

## The totals are to be the last line, not make's "Leaving directory".
AM_MAKEFLAGS = --no-print-directory

mostlyclean-local:
	rm -rf check-logs

EXTRA_DIST += testsuite/benchmarks testsuite/config testsuite/lib testsuite/recipes testsuite/run-suites \
	testsuite/unheap.dg

dist-hook:
	find "$(distdir)" -name __pycache__ -prune -exec rm -r {} +
