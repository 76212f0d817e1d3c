# scripts/debian-packages passes a package that behaves the same with unheap, and names each kind of difference.
# shellcheck source=tiny/setup.sh
. "$here/tiny/setup.sh"

# shellcheck disable=SC2016 # The build expands it.
steps ./tiny 'echo "ok 1 - makes $(mktemp)"'
campaign "$package"
said 'PASS a päckage: 3 results and exit status 0 as with plain GCC; 1 of 1 sites rewritten'
[ "$(tail -n 1 said)" = '1 passed, 0 failed' ]
grep -q -- -flto 'the results'/tiny_1.0/unheap-*/build.log
not grep -F '[unheap]' 'the results'/tiny_1.0/unheap-*/build.log

rm -r 'the results'
printf '%s\n' '# A comment' '' "'$package' a maintainer's words" >list
campaign --list list --no-lto
said '1 of 1 sites rewritten'
not grep -- -flto 'the results'/tiny_1.0/*/build.log

not campaign "$package" --no-lto --flags=-DWARN
said 'new: sum.c:10:2: warning: #warning only with unheap'
said '0 passed, 1 failed'

steps './tiny | tee out' '! grep -q FAIL out'
not campaign "$package" --no-lto --flags=-DDIFFER
said 'only with plain GCC: PASS sum'
said 'only with unheap: FAIL sum'
said 'the build exits with 2, but with 0 under plain GCC'

# From here on, the rules compile nothing.
sed -i '/(flags)/d' "$package/debian/rules"

steps 'echo PASS: one'
not campaign "$package"
said 'the plugin never ran'

steps 'echo SKIP: one'
not campaign "$package"
said 'no test results even with plain GCC'

steps false
not campaign "$package"
said 'the build fails even with plain GCC'

fails_with 'it has no debian/rules' campaign ./nothing
fails_with 'cannot read nothing' campaign --list nothing
fails_with 'cannot find the compiler no-gcc' campaign "$package" --cc no-gcc

printf '#!/bin/sh\necho 4.9.0\n' >old-gcc
chmod +x old-gcc
fails_with 'name that with --cc and --cxx' campaign "$package" --cc ./old-gcc
