# Where checking tools need the heap, unheap rewrites nothing and says so; count still works.
for flags in -O0 -Og '-O2 -fsanitize=address' '-O2 -fsanitize=leak' '-O2 -fsanitize=thread' \
    '-O2 -fno-builtin-malloc' '-O2 -fno-builtin' '-O2 -ffreestanding'; do
    read -ra options <<<"$flags"
    options+=("$here/support/main.c")
    unheap_gcc "${options[@]}" -S -fplugin-arg-unheap-remarks -o unheap.s 2>remarks
    grep -q 'missed: .*\[unheap\]' remarks
    grep -q 'stands down' remarks
    not grep optimized: remarks
    plain_gcc "${options[@]}" -S -o plain.s
    [ "$(grep -cw -e malloc -e free unheap.s)" = "$(grep -cw -e malloc -e free plain.s)" ]

    # The thread sanitizer does not start on every kernel.
    plain_gcc "${options[@]}" -o plain
    [[ $flags != *thread ]] || ./plain || continue
    unheap_gcc "${options[@]}" -fplugin-arg-unheap-count -o program
    ./program 2>table
    grep -q in_slot table
    grep -q in_buffer table
done
