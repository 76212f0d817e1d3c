# SPDX-License-Identifier: GPL-3.0-or-later
# A block counts once, wherever it moves; and a served asprintf counts for all that it would have allocated.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

for flags in -O2 -D_FORTIFY_SOURCE=2; do
    totals_agree $flags moves.c
    grep -P '^site\t\w+\tpartial\t10\t160\t10\t90\t.*\tkeeps_some\t' profile
    grep -P '^site\t\w+\tpartial\t.*\tmakes_some\t' profile
    grep -P '^site\t\w+\tbuffer\t[1-9]\d*\t\d+\t\d+\t[1-9].*\tformats\t' profile
done
