# gdb can call a function that has a clone, whatever its signature and linkage.
# shellcheck source=support/gdb.sh
. "$here/support/gdb.sh"
source=$here/support/callees.c

# Without IPA-SRA GCC leaves each signature as it is.
for flags in -O2 -O1 -Os '-O2 -flto' '-O3 -fPIC -fno-semantic-interposition -fno-toplevel-reorder' \
    '-O2 -ffunction-sections -Wl,--gc-sections' '-O2 -flto -ffunction-sections -Wl,--gc-sections' \
    '-O2 -fstack-protector-all -fno-omit-frame-pointer -fcf-protection -pg' '-O2 -masm=intel -no-pie -fno-pie' \
    '-O2 -flto --param=lto-min-partition=1' '-O2 -mcmodel=large' '-O2 -fplugin-arg-unheap-count'; do
    read -ra options <<<"$flags"
    unheap_gcc -g -fno-ipa-sra -fplugin-arg-unheap-max-growth=100000 "${options[@]}" "$source" -o program
    for function in exported private variadic exported_variadic many by_value recursive; do has_clone program $function; done
    debug ./program <<'END'
break main
run
set $r10 = 0x1237
print exported("ab", 2)
print private("ab", 3)
print variadic(7, 1, 1.0, 0, 9.0, 0, 9.0, 0, 9.0, 0, 9.0, 0, 9.0, 2, 1.5)
print exported_variadic(7, 1, 0, 0, 0, 0, 0, 2)
print many(1, 0, 0, 0, 0, 0, 2, 2, 1)
print by_value(sample, 0.5)
print recursive(1)
call (void)free($1)
continue
END
    for result in abab Pbabab vvvv eee mmmmmm rrrrrr; do says "= 0x[0-9a-f]+ \"$result\"$"; done
    says '"www", length = 3, spare = 1'
    says 'exited normally'
done
