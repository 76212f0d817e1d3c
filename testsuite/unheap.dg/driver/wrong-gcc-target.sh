# The same version of GCC for another target refuses the plugin with a clear error.
source=$here/../flags/support/main.c
tried=0

# A copy of the plugin that says it was built for another processor.
sed 's/--target=x86_64-/--target=x86_65-/' "$UNHEAP_PLUGIN" >unheap.so
if ! cmp -s unheap.so "$UNHEAP_PLUGIN"; then
    fails_with x86_65 plain_gcc -O2 -fplugin=./unheap.so -c "$source"
    tried=1
fi

own=$(plain_gcc -dumpfullversion)
cross=aarch64-linux-gnu-gcc-${own%%.*}
if [ "$("$cross" -dumpfullversion)" = "$own" ] && [ "$("$cross" -dumpmachine)" != "$(plain_gcc -dumpmachine)" ]; then
    fails_with aarch64-linux-gnu "$cross" -O2 -fplugin="$UNHEAP_PLUGIN" -fplugin-arg-unheap-dump -c "$source"
    tried=1
fi
((tried)) || unsupported "no cross compiler is installed"
