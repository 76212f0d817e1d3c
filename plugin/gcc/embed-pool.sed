# Turns the assembly of runtime/pool.c into a C string. All of it goes into one COMDAT group, so that a
# program has one copy, and its own names are changed so as not to meet the user's or GCC's.
1i\
const char pool_assembly[] = ".pushsection .text.unheap_v2_pool,\\"axG\\",@progbits,unheap_v2_pool,comdat\\n"
$a\
".popsection\\n";
/^\t\.file/d
/^\t\.ident/,$d
/^\t\.text/d
s/^\t\.section\t\.rodata.*/\t.section .rodata.unheap_v2_pool,"aG",@progbits,unheap_v2_pool,comdat/
s/^\t\.globl\t\(.*\)/\t.weak \1/
s/\.L\([A-Z]*[0-9]\)/.Lunheap\1/g
s/\<\(find_run\|relocate\|search_or_spill\)\>/unheap_v2_pool_\1/g
s/"/\\"/g
s/.*/"&\\n"/
