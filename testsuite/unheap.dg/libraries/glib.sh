# GLib's allocations are removed, remarked on and counted, with no option.
requires pkg-config
pkg-config --exists glib-2.0 || unsupported 'GLib is not installed'
read -ra glib < <(pkg-config --cflags --libs glib-2.0)
echo 'int main(void) { return 0; }' | plain_gcc -xc - -Wl,--no-as-needed "${glib[@]}" || unsupported 'this GCC cannot link GLib'
source=$here/inputs/use-glib.c
export G_SLICE=always-malloc

# Beyond those that GLib makes as it starts.
added() { echo $(($(allocations ./program many) - $(allocations ./program))); }

for flags in -O2 '-O2 -flto' '-O2 -fexceptions -D_FORTIFY_SOURCE=2'; do
    # shellcheck disable=SC2086 # A list.
    remarks_of $flags -Wall -Werror "$source" "${glib[@]}" -o program
    ./program many more
    [ "$(added)" -eq 0 ]
    grep -q "optimized: '.*oint' (8 bytes) is NoEscape: replaced by" remarks
    grep -q "note: stored in the global 'kept'" remarks
done

unheap_gcc -O2 -fplugin-arg-unheap-count "$source" "${glib[@]}" -o program
./program many more 2>table
cat table
grep -q ', 1 still live;' table
grep -qE '^ +1 +5 +1 +char\[\] +stolen ' table
grep -qE ' squares .*fell back' table

remarks_of -O2 -fplugin-arg-unheap-no-library=glib "$source" "${glib[@]}" -o program
not grep -q . remarks
[ "$(added)" -gt 1000 ]

# Each row fits the declaration in GLib's own headers, unless this GLib is too old to have one.
{
    printf '#include <glib.h>\n#include <glib/gprintf.h>\n'
    echo 'void use(void (*take)(void *)) {'
    sed -n 's/^\(g_[a-z0-9_]*\)(.*/\1/p' "$top_srcdir/plugin/libraries/glib.txt" | tee names |
        grep -vx g_free_sized | sed 's/.*/take(&);/'
    echo '}'
} >all.c
unheap_gcc -O2 -w "${glib[@]}" -fplugin-arg-unheap-dump=ir -c all.c -fplugin-arg-unheap-count
[ "$(grep -c '^function g_.* library' all.c.*.unheap)" -eq $(($(wc -l <names) - 1)) ]
