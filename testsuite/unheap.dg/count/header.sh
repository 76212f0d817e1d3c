# SPDX-License-Identifier: GPL-3.0-or-later
# unheap.h adds no warning in any C or C++, with or without the plugin.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

strict=(-O2 -Wall -Wextra -Wundef -pedantic-errors -Werror -I"${top_srcdir:?}/runtime" -c header.c)
compilers=(plain_gcc unheap_gcc)
if command -v clang; then compilers+=(clang); fi
for compiler in "${compilers[@]}"; do
    for standard in c89 c99 c11 c2x; do "$compiler" -std=$standard "${strict[@]}"; done
    for standard in c++98 c++11 c++20; do "$compiler" -x c++ -std=$standard "${strict[@]}"; done
    nm header.o >symbols
    grep ' U unheap_read_counters$' symbols
done
