# Options in response files, nested ones too, count like any other.
cp "$here"/../flags/support/{main.c,temporaries.h} .
echo '"-fplugin-arg-unheap-count" -fplugin-arg-unheap-analyze-only' >inner
echo '-O2 @inner -c main.c' >compile
echo "@inner main.o -o 'the program'" >linking
unheap_gcc @compile 2>messages
[ ! -s messages ]
unheap_gcc @linking
'./the program' 2>table
grep -q in_slot table
