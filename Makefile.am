## One Makefile builds everything. Each folder's local.mk adds to the variables below with +=.

AM_CPPFLAGS = $(GMP_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS)
AM_CXXFLAGS = -std=c++14 $(WARNINGS)
ARFLAGS = cr
AM_DISTCHECK_CONFIGURE_FLAGS = CC='$(CC)' CXX='$(CXX)'

## Automake installs no programs in libdir or pkglibdir, and without libtool a shared object is one.
plugindir = $(pkglibdir)
plugin_PROGRAMS =
sharedlibdir = $(libdir)
sharedlib_PROGRAMS =

bin_SCRIPTS =
noinst_SCRIPTS =
noinst_PROGRAMS =
lib_LIBRARIES =
noinst_LIBRARIES =
include_HEADERS =
noinst_HEADERS =
dist_man_MANS =
check_PROGRAMS =
check_LIBRARIES =
check_SCRIPTS =
check_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = COPYING.RUNTIME docs

## What `make check` runs: executables, named from the top of the build or the source tree.
## testsuite/run-suites says what they are given and how they are counted.
SUITES =

include plugin/local.mk
include plugin/driver/local.mk
include runtime/local.mk
include scripts/local.mk
include scripts/report/local.mk
include testsuite/random/local.mk
include testsuite/unit/core.mk
include testsuite/local.mk
