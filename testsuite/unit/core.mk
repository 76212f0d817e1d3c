## Unit tests of the plugin's core and of the pool's routines.

core_tests = testsuite/unit/core-bytes testsuite/unit/core-extents testsuite/unit/core-flow \
	testsuite/unit/core-integers testsuite/unit/core-library testsuite/unit/core-local testsuite/unit/core-plan \
	testsuite/unit/core-summaries testsuite/unit/core-text testsuite/unit/core-verifiers \
	testsuite/unit/core-words testsuite/unit/pool
core_test_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/plugin/core -I$(srcdir)/runtime $(CUNIT_CFLAGS)
core_test_libs = testsuite/unit/libstages.a libunheap-core.a $(GMP_LIBS) $(CUNIT_LIBS)

check_LIBRARIES += testsuite/unit/libstages.a
testsuite_unit_libstages_a_SOURCES = testsuite/unit/stages.c testsuite/unit/stages.h
testsuite_unit_libstages_a_CPPFLAGS = $(core_test_cppflags)

check_PROGRAMS += $(core_tests)
SUITES += $(core_tests) testsuite/unit/core-asan
EXTRA_DIST += testsuite/unit/core-asan testsuite/unit/core-random.h testsuite/unit/sample-program.h

testsuite_unit_core_bytes_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_bytes_LDADD = $(core_test_libs)
testsuite_unit_core_extents_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_extents_LDADD = $(core_test_libs)
testsuite_unit_core_flow_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_flow_LDADD = $(core_test_libs)
testsuite_unit_core_integers_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_integers_LDADD = $(core_test_libs)
testsuite_unit_core_library_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_library_LDADD = $(core_test_libs)
testsuite_unit_core_local_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_local_LDADD = $(core_test_libs)
testsuite_unit_core_plan_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_plan_LDADD = $(core_test_libs)
testsuite_unit_core_summaries_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_summaries_LDADD = $(core_test_libs)
testsuite_unit_core_text_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_text_LDADD = $(core_test_libs)
testsuite_unit_core_verifiers_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_verifiers_LDADD = $(core_test_libs)
testsuite_unit_core_words_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_core_words_LDADD = $(core_test_libs)
testsuite_unit_pool_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_pool_LDADD = $(CUNIT_LIBS)

## For unheap.dg/flags/dumped-ir-parses.sh.
check_PROGRAMS += testsuite/unit/reprint-ir
testsuite_unit_reprint_ir_CPPFLAGS = $(core_test_cppflags)
testsuite_unit_reprint_ir_LDADD = libunheap-core.a $(GMP_LIBS)
