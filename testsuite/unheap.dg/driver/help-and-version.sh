# Build systems must see GCC; a lone --help describes the plugin.
"$UNHEAP_GCC" --help >help
grep -q '^Usage: unheap-gcc' help
"$UNHEAP_GCC" --help=warnings >warnings
grep -q -- -Wall warnings
for query in -dumpfullversion -dumpmachine -print-file-name=plugin; do
    [ "$("$UNHEAP_GCC" "$query")" = "$(plain_gcc "$query")" ]
done
"$UNHEAP_GCC" --version >version
grep -q 'Free Software Foundation' version
"$UNHEAP_GCC" -fplugin-arg-unheap-count -v 2>version
grep -q '^gcc version' version
fails_with 'no input files' "$UNHEAP_GCC"
fails_with 'no input files' "$UNHEAP_GCC" -fplugin-arg-unheap-count

# --help and the manual name the same options, and the plugin knows each.
sed -n 's/^  \([a-z-]*\).*/\1/p' help | sort >in-help
sed -n '/^\.SH OPTIONS/,/^\.SH ENV/{/^\.TP/{n;s/\\//g;s/^\S* \([a-z-]*\).*/\1/p}}' "$top_srcdir/plugin/driver/unheap-gcc.1" | sort >in-manual
diff in-help in-manual
not unheap_gcc -fplugin-arg-unheap-unknown -S -x c /dev/null 2>valid
while read -r option; do grep -qw -- "$option" valid; done <in-help
