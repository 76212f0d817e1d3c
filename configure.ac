AC_PREREQ([2.69])
AC_INIT([unheap], [0.1.0])
AC_CONFIG_SRCDIR([runtime/unheap.h])
AC_CONFIG_AUX_DIR([.build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# The plugin is built by the GCC that will load it.
AC_PROG_CC([gcc])
AC_PROG_CXX([g++])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_PROG_SED

AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined __clang__ || __GNUC__ < 11
#error
#endif
]])], [], [AC_MSG_ERROR([CC=$CC is not GCC 11 or later. Install the package gcc, or set CC and CXX.])])

GCC_VERSION=`$CC -dumpfullversion`
gcc_major=${GCC_VERSION%%.*}
AC_SUBST([GCC_VERSION])

AS_IF([test "`$CXX -dumpfullversion 2>/dev/null`" != "$GCC_VERSION"],
  [AC_MSG_ERROR([CXX=$CXX is not the g++ of GCC $GCC_VERSION. Install the package g++-$gcc_major, and set CXX to it.])])

# UNHEAP_FIND_COMPILER(VARIABLE, COMMAND, DRIVER)
# A driver must find this very compiler whatever its user's PATH, and no cache in front of it.
AC_DEFUN([UNHEAP_FIND_COMPILER], [
  AC_MSG_CHECKING([for the compiler that $3 will run])
  for word in $2; do
    AS_CASE([$word], [-*], [break], [$1=`command -v "$word"`])
  done
  AS_CASE([`readlink -f "$$1"`], [*/ccache], [$1=`$2 -v 2>&1 | $SED -n 's/^COLLECT_GCC=//p'`])
  AC_MSG_RESULT([$$1])
  AC_SUBST([$1])
])
UNHEAP_FIND_COMPILER([GCC_PROGRAM], [$CC], [unheap-gcc])
UNHEAP_FIND_COMPILER([GXX_PROGRAM], [$CXX], [unheap-g++])

# Beside x86_64-linux-gnu-gcc-12 is x86_64-linux-gnu-gcc-ar-12.
real_gcc=`readlink -f "$GCC_PROGRAM"`
AC_SUBST([GCC_TOOL_PREFIX], ["${real_gcc%gcc*}gcc"])
AC_SUBST([GCC_TOOL_SUFFIX], ["${real_gcc##*gcc}"])

AC_MSG_CHECKING([for GCC's plugin headers])
GCC_PLUGIN_INCLUDE=`$CC -print-file-name=plugin`/include
AS_IF([test -f "$GCC_PLUGIN_INCLUDE/gcc-plugin.h"], [AC_MSG_RESULT([$GCC_PLUGIN_INCLUDE])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([$CC has no plugin headers. Install the package gcc-$gcc_major-plugin-dev (Fedora: gcc-plugin-devel).])])
AC_SUBST([GCC_PLUGIN_INCLUDE])

# UNHEAP_CHECK_LIBRARY(PREFIX, NAME, HEADER, CALL, LIBS, IF-MISSING)
AC_DEFUN([UNHEAP_CHECK_LIBRARY], [
  AC_ARG_VAR([$1_CFLAGS], [compiler flags for $2])
  AC_ARG_VAR([$1_LIBS], [linker flags for $2 (default: $5)])
  : "${$1_LIBS=$5}"
  AC_MSG_CHECKING([for $2])
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $$1_CFLAGS" LIBS="$$1_LIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$3>]], [[$4]])], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); $6])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
])

UNHEAP_CHECK_LIBRARY([GMP], [GMP], [gmp.h], [mpz_t n; mpz_init(n);], [-lgmp],
  [AC_MSG_ERROR([GMP is missing. Install the package libgmp-dev (Fedora: gmp-devel).])])

AM_PATH_PYTHON([3.9], [],
  [AC_MSG_ERROR([unheap-report needs Python 3.9 or later. Install the package python3.])])
AC_CHECK_PROG([have_readelf], [readelf], [yes], [no])
AS_IF([test "$have_readelf" = no], [AC_MSG_ERROR([unheap-report needs readelf. Install the package binutils.])])

# Only `make check` needs these, so it is the one to fail without them.
UNHEAP_CHECK_LIBRARY([CUNIT], [CUnit], [CUnit/Basic.h], [CU_initialize_registry();], [-lcunit],
  [MISSING_TEST_PACKAGES=libcunit1-dev
   AC_MSG_WARN([CUnit is missing. For 'make check', install the package libcunit1-dev (Fedora: CUnit-devel).])])
AC_CHECK_PROG([have_runtest], [runtest], [yes], [no])
AS_IF([test "$have_runtest" = no],
  [MISSING_TEST_PACKAGES="${MISSING_TEST_PACKAGES:+$MISSING_TEST_PACKAGES }dejagnu"
   AC_MSG_WARN([DejaGnu is missing. For 'make check', install the package dejagnu.])])
AC_SUBST([MISSING_TEST_PACKAGES])

# Many x86 processors run a jump slowly when it crosses a 32-byte boundary, which shows in the runtime's fast path.
AC_MSG_CHECKING([whether the assembler can align jumps])
JUMP_ALIGNMENT=-Wa,-mbranches-within-32B-boundaries
saved_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS $JUMP_ALIGNMENT"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); JUMP_ALIGNMENT=])
CFLAGS=$saved_CFLAGS
AC_SUBST([JUMP_ALIGNMENT])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS='-Wall -Wextra'
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
