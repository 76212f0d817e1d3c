# Assertions break no build in which unheap stands down or is absent.
# shellcheck shell=bash
sources=("$here"/{no-heap,stack-first,must-remove}-breached.c)
for source in "${sources[@]}"; do
    fails_with error: unheap_gcc -O2 -c "$source"
    plain_gcc -O2 -Wall -Wextra -Werror -I"${top_srcdir:?}/runtime" -c "$source"
done
for flags in -O0 -Og '-O2 -fsanitize=address' '-O2 -fno-builtin-malloc' '-O2 -ffreestanding' \
    '-O2 -fplugin-arg-unheap-analyze-only'; do
    read -ra options <<<"$flags"
    unheap_gcc "${options[@]}" -Wall -Wextra -Werror -c "${sources[@]}"
done

unheap_gcc -O0 "$here/must-remove-holds.c" -o program
allocates 2 ./program

# With a plugin that lacks the newest attribute, that macro alone is empty.
printf '%s\n' '#include <unheap.h>' 'UNHEAP_STACK_FIRST UNHEAP_NO_HEAP void f(void);' >older.c
older=(-U__has_attribute '-D__has_attribute(name)=has_##name' -Dhas_unheap_must_remove=1)
plain_gcc -w -E -P "${older[@]}" -I"$top_srcdir/runtime" older.c | grep -x ' *__attribute__((unheap_no_heap)) void f(void);'
