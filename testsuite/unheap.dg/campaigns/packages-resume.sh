# scripts/debian-packages repeats only the builds that did not finish, or whose source, flags or plugin have changed.
# shellcheck source=tiny/setup.sh
. "$here/tiny/setup.sh"

command+=(--no-lto "$package")
steps "echo >>'$PWD/builds'" "if [ -e '$PWD/stall' ]; then echo \$\$ >'$PWD/stalled'; exec sleep 600; fi" ./tiny

# built COUNT: there were that many builds since the last call.
built() {
    [ "$(wc -l <builds)" -eq "$1" ]
    : >builds
}

campaign --plain-only
built 1

touch stall
"${command[@]}" 2>messages &
until [ -s stalled ]; do
    kill -0 $!
    sleep 0.1
done
kill $!
not wait $!
grep -q 'the same command resumes' messages
# The stalled build has ended too, though it may not be reaped yet.
while grep -qs '^State:.S' "/proc/$(cat stalled)/status"; do sleep 0.1; done
built 1

not campaign --timeout 1
said 'not done after 1 s'
rm stall
: >builds

campaign
built 1
campaign
said '1 passed, 0 failed'
built 0

campaign --again unheap
built 1

campaign --flags=-fplugin-arg-unheap-bisect=0
said '0 of 1 sites rewritten'
built 1

mkdir other
cp "$UNHEAP_PLUGIN" "$top_builddir"/{unheap-gcc,unheap-g++,*.specs,*.awk} other
campaign --plugin other/unheap.so
built 0
echo >>other/unheap.so
campaign --plugin other/unheap.so
built 1

sed -i 's/(1\.0)/(1.1)/' "$package/debian/changelog"
campaign --plain-only
built 1
campaign --plain-only --flags=-O1
built 1
