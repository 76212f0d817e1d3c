# In a clone, breakpoints, backtraces, parameters and `finish` work by the source's names, and so do calls.
# shellcheck source=support/gdb.sh
. "$here/support/gdb.sh"
source=$here/support/callees.c

for lto in -fno-lto -flto; do
    unheap_gcc -O2 -g $lto -fno-ipa-sra -fplugin-arg-unheap-max-growth=100000 "$source" -o program
    debug ./program <<END
break private
run
info symbol \$pc
print times
break exported
continue
backtrace
delete
print exported("in", 2)
print private("in", 2)
finish
break callees.c:$(line_of 'in exported' "$source")
continue
info symbol \$pc
delete
continue
END
    says '^private\.unheap'
    says '^[$]1 = 3$'
    says '^#0 +exported \(word=0x[0-9a-f]+ "/.*, times=(times@entry=)?3\)'
    says '^#1 .* in private \(word='
    says '^#2 .* in main \('
    not says '^#3'
    says '"inin"$'
    says '"Pnin"$'
    says '^Value returned is .* = 0x[0-9a-f]+ "/'
    says '^exported\.unheap'
    says 'exited normally'
done
