# SPDX-License-Identifier: GPL-3.0-or-later
# The counts agree with those of Valgrind's DHAT.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

requires valgrind
counted_gcc -flto explained.c -o program
"${PYTHON:-python3}" -B "${top_srcdir:?}/scripts/report/compare_with_dhat.py" ./program >verdict
grep -E '^allocations +110 +110$' verdict
