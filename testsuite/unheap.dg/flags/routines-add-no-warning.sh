# No warning is about the code that unheap adds, however strict the flags.
flags=(-O2 -S -fstack-protector-all -Wstack-protector -Walloc-size-larger-than=1000
    -Wnull-dereference -Wsystem-headers -Wsuggest-attribute={pure,const,malloc,cold,noreturn})
cat >source.c <<'END'
void *realloc(void *, unsigned long), free(void *);
long grow(int count)
{
    long *cells = 0, sum = 0;
    for (int i = 0; i < count && (cells = realloc(cells, (i + 1) * sizeof *cells)); i++) {
        cells[i] = i;
        sum += cells[i / 2];
    }
    free(cells);
    return sum;
}
END
is_quiet() {
    unheap_gcc "${flags[@]}" "$@" source.c 2>messages
    not grep -E 'unheap\.|built-in' messages
    grep -q '^unheap\.' source.s
}

is_quiet
# These limits leave no room for a pool, but counting still adds a function and a variable.
is_quiet -fplugin-arg-unheap-count -Wframe-larger-than=0 -Wstack-usage=0 -Wlarger-than=20
