# Each limit moves the sites past it to the next home, and the remark names the limit.
# shellcheck shell=bash source=/dev/null
. "$here/support/four-sites.sh"

leaves 0 max-scalars=3
grep -q 'replaced by 3 scalars' remarks
leaves 0 max-scalars=2
grep -q "'struct three'.*moved to the stack" remarks

leaves 0 max-slot=2000
leaves 1 max-slot=1024
grep -q 'stack buffer of 1024 bytes' remarks
grep -q 'note: .*max-slot' remarks
leaves 2 max-slot=256
leaves 3 max-slot=0

leaves 2 stack-budget=800
grep -q 'note: .*stack-budget' remarks
leaves 3 stack-budget=0
