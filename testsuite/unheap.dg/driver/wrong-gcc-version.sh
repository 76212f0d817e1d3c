# Another version of GCC refuses the plugin with a clear error.
own=$(plain_gcc -dumpfullversion)
tried=0
for other in gcc-{11..16}; do
    version=$("$other" -dumpfullversion) || continue
    [ "$version" != "$own" ] || continue
    fails_with "$own" "$other" -O2 -fplugin="$UNHEAP_PLUGIN" -c "$here/../flags/support/main.c"
    grep -qF "$version" messages
    tried=$((tried + 1))
done
((tried)) || unsupported "no other GCC is installed"
