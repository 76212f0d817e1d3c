# SPDX-License-Identifier: GPL-3.0-or-later
# Where a profile goes, and what happens when it cannot.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

exits_with() {
    local status=0
    "${@:2}" 2>messages || status=$?
    [ $status = "$1" ]
}
complained_of() { [ "$(cat messages)" = "unheap: cannot write the profile '$(pwd -P)/$1': $2" ]; }

counted_gcc simple.c -o simple
UNHEAP_PROFILE='café au lait' exits_with 3 ./simple
[ ! -s messages ]
counts_are 'café au lait' busy '100 1600 4 3'

UNHEAP_PROFILE=absent/profile exits_with 3 ./simple
complained_of absent/profile 'No such file or directory'
UNHEAP_PROFILE=$(printf '%05000d' 0) exits_with 3 ./simple
grep -q 'File name too long' messages

# A write that fails half way leaves the old file, no temporary one, and the exit status.
echo old >profile
UNHEAP_PROFILE=profile exits_with 3 bash -c 'set -o pipefail; (ulimit -f 0 && exec ./simple) 2>&1 | cat >&2'
complained_of profile 'File too large'
[ "$(cat profile)" = old ]
not compgen -G '.unheap-*'

ln -s profile link
UNHEAP_PROFILE='link' exits_with 3 ./simple
[ -L link ]
counts_are profile quiet '1 100 1 0'
mkfifo pipe
cat pipe >piped &
UNHEAP_PROFILE=pipe exits_with 3 ./simple
wait
counts_are piped quiet '1 100 1 0'

mkdir elsewhere
counted_gcc server.c -o server
UNHEAP_PROFILE=asked ./server
counts_are asked main '1 10 1 1'
exits_with 2 ./server
UNHEAP_PROFILE=elsewhere exits_with 1 ./server
complained_of elsewhere 'Is a directory'
