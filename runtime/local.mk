## libunheap. Counted programs link the shared library, so that a process has one set of counters.
## The static one is for -static.

runtime_sources = \
	runtime/count/counting.c \
	runtime/count/counting.h \
	runtime/count/events.c \
	runtime/count/events.h \
	runtime/count/ledger.c \
	runtime/count/ledger.h \
	runtime/count/objects.c \
	runtime/count/objects.h \
	runtime/count/output.c \
	runtime/count/output.h \
	runtime/count/outside.c \
	runtime/count/outside.h \
	runtime/count/owners.c \
	runtime/count/owners.h \
	runtime/count/pages.c \
	runtime/count/pages.h \
	runtime/count/pool-counted.c \
	runtime/count/process.c \
	runtime/count/profile-file.c \
	runtime/count/rehearsal.h \
	runtime/count/sites.c \
	runtime/count/sites.h \
	runtime/count/snapshot.c \
	runtime/count/snapshot.h \
	runtime/count/table.c \
	runtime/count/uncounted.h \
	runtime/pool/pool-attempts.h \
	runtime/pool/pool-routines.h \
	runtime/pool/pool.h \
	runtime/routine.h
runtime_cppflags = -I$(srcdir)/runtime -I$(srcdir)/runtime/count

## The library defines malloc and free, so the compiler must assume nothing about the allocator.
interposed = malloc calloc realloc free aligned_alloc posix_memalign memalign valloc pvalloc
runtime_cflags = $(AM_CFLAGS) -fPIC -fno-plt $(interposed:%=-fno-builtin-%) $(JUMP_ALIGNMENT)

include_HEADERS += runtime/unheap.h

lib_LIBRARIES += libunheap.a
libunheap_a_SOURCES = $(runtime_sources)
libunheap_a_CPPFLAGS = $(runtime_cppflags)
libunheap_a_CFLAGS = $(runtime_cflags)

## nodelete: the counts outlive a dlclose. The allocator's symbols stay preemptible even under
## -Bsymbolic-functions, since a block must go back to the allocator that it came from.
sharedlib_PROGRAMS += libunheap.so.1
libunheap_so_1_SOURCES = $(runtime_sources) runtime/count/interpose.c runtime/count/redirect.c \
	runtime/count/rehearsal.c
libunheap_so_1_CPPFLAGS = $(runtime_cppflags)
libunheap_so_1_CFLAGS = $(runtime_cflags)
libunheap_so_1_LDFLAGS = -shared -Wl,-soname,libunheap.so.1 -Wl,-z,nodelete -Wl,-z,now \
	$(interposed:%=-Wl,--export-dynamic-symbol=%)

noinst_SCRIPTS += libunheap.so
CLEANFILES += libunheap.so
libunheap.so: libunheap.so.1
	$(AM_V_GEN)rm -f $@ && $(LN_S) libunheap.so.1 $@

install-data-hook:
	cd "$(DESTDIR)$(libdir)" && rm -f libunheap.so && $(LN_S) libunheap.so.1 libunheap.so

uninstall-hook:
	rm -f "$(DESTDIR)$(libdir)/libunheap.so"

check_PROGRAMS += testsuite/unit/runtime testsuite/unit/profile
testsuite_unit_runtime_SOURCES = testsuite/unit/runtime.c testsuite/unit/runtime-suite.h plugin/core/facts/profile.c
testsuite_unit_runtime_CPPFLAGS = $(runtime_cppflags) -I$(srcdir)/plugin/core/facts $(CUNIT_CFLAGS)
testsuite_unit_runtime_LDADD = libunheap.a $(CUNIT_LIBS)
testsuite_unit_profile_SOURCES = testsuite/unit/profile.c testsuite/unit/runtime-suite.h plugin/core/facts/profile.c
testsuite_unit_profile_CPPFLAGS = -I$(srcdir)/plugin/core/facts $(CUNIT_CFLAGS)
testsuite_unit_profile_LDADD = $(CUNIT_LIBS)

SUITES += testsuite/unit/runtime testsuite/unit/profile testsuite/unit/runtime-asan testsuite/unit/runtime-tsan
EXTRA_DIST += testsuite/unit/runtime-asan testsuite/unit/runtime-tsan testsuite/unit/runtime-sanitized.sh

## `make counting-benchmark` prints what counting adds to an allocation and its free.
EXTRA_PROGRAMS = runtime/benchmark
CLEANFILES += runtime/benchmark
runtime_benchmark_SOURCES = runtime/count/benchmark.c
runtime_benchmark_CPPFLAGS = $(runtime_cppflags)
runtime_benchmark_LDADD = libunheap.so.1

.PHONY: counting-benchmark
counting-benchmark: runtime/benchmark
	@echo "With the table:" && LD_LIBRARY_PATH=. UNHEAP_PROFILE= runtime/benchmark 2>/dev/null
	@echo "With a profile:" && LD_LIBRARY_PATH=. UNHEAP_PROFILE=benchmark.profile runtime/benchmark
	@rm benchmark.profile
