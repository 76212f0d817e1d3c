# A link that is split lends shared helpers to each partition, and emits each of them once.
# shellcheck source-path=SCRIPTDIR
. "$here/inputs/modules.sh"
split=(-O2 -g -flto=2 -flto-partition=max -fplugin-arg-unheap-thread-cache=0)

remarks_of "${split[@]}" -save-temps "${sources[@]}" -o program
[ "$(find . -name '*.ltrans.s' | wc -l)" -ge 12 ]
# The partition that emits `note` cannot know every format that it is given.
[ "$(allocations ./program)" -le 1 ]
rm ./*.ltrans*
nm program >symbols
for helper in copy drop checked; do
    [ "$(grep -cE " $helper(\.lent\.[0-9]+)?\$" symbols)" -le 1 ]
done
[ "$(grep -c ' weigh\.lent\.' symbols)" -eq 6 ]
[ "$(grep -c ' copy\.unheap\.' symbols)" -ge 11 ]

# The code does not depend on how many processes make it.
unheap_gcc "${split[@]}" -g0 -c "${sources[@]}"
unheap_gcc "${split[@]}" -g0 "${sources[@]/%.c/.o}" -o first
unheap_gcc "${split[@]}" -g0 -flto=1 "${sources[@]/%.c/.o}" -o second
cmp first second

for flags in -fplugin-arg-unheap-count -fplugin-arg-unheap-thread-cache=4096 '--param ggc-min-heapsize=0' \
    '-flto-partition=1to1' '-flto-partition=balanced --param lto-min-partition=1'; do
    # shellcheck disable=SC2086 # A list.
    unheap_gcc "${split[@]}" $flags "${sources[@]}" -o program
    [ "$(allocations ./program)" -le 6 ]
done

# What is lent stays out of a shared library's exports.
echo '{ global: main; local: *; };' >exports.map
unheap_gcc "${split[@]}" -fPIC -shared -Wl,--version-script=exports.map "${sources[@]}" -o libmodules.so
[ "$(nm -D --defined-only libmodules.so | wc -l)" -eq 1 ]

# A format that prints an address is seen in the partition that passes it.
sed -i 's/note("%s 3"/note("%p 3"/' module3.c
remarks_of "${split[@]}" "${sources[@]}" -o program
grep -q "^module3.c:.*missed:" remarks
not grep -q "^module5.c:.*missed:" remarks
