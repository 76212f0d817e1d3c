# A described library's blocks leave its heap, and that heap serves whatever the stack does not.
inputs=$here/inputs
described=-fplugin-arg-unheap-library=$inputs/store.txt
plain_gcc -O2 -c "$inputs/store.c"
plain_gcc -O2 "$inputs/use-store.c" store.o -o plain
./plain

for flags in -O2 '-O2 -flto' '-O3 -D_FORTIFY_SOURCE=2 -fexceptions' '-O2 -fplugin-arg-unheap-count'; do
    # shellcheck disable=SC2086 # A list.
    unheap_gcc $flags -Wall -Werror "$described" "$inputs/use-store.c" store.o -o program
    ./program counted 2>table
done
cat table
# The library frees six blocks itself, unseen.
grep -q ', 6 still live;' table
grep -qE '^ +1 +16 +1 +struct pair +waits ' table
grep -qE '^ +1 +5 +1 +char\[\] +is_kept ' table

for flags in -O1 -Os '-O2 -fplugin-arg-unheap-max-slot=16' '-O2 -fplugin-arg-unheap-stack-budget=0'; do
    # shellcheck disable=SC2086 # A list.
    unheap_gcc $flags "$described" "$inputs/use-store.c" store.o -o program
    ./program
done

remarks_of -O2 "$described" -c "$inputs/use-store.c"
grep -q "note: passed as argument 1 to 'store_remember', which keeps it" remarks

# A description that names no header is needed only where the work is done.
unheap_gcc -O2 -flto -c "$inputs/use-store.c"
unheap_gcc -O2 -flto "$described" use-store.o store.o -o program
./program counted

# Without one nothing is known, and neither is a function with other parameters or from another header.
remarks_of -O2 -c "$inputs/use-store.c"
not grep -q . remarks
printf 'unheap-library 1\nstore_new(size, size) -> new\nstore_drop(freed)\n' >other.txt
remarks_of -O2 -fplugin-arg-unheap-library=other.txt -c "$inputs/use-store.c"
not grep -q . remarks
sed '1a headers shop.h' "$inputs/store.txt" >other.txt
remarks_of -O2 -fplugin-arg-unheap-library=other.txt -c "$inputs/use-store.c"
not grep -q . remarks
sed '1a headers shop.h inputs/st*.h' "$inputs/store.txt" >other.txt
remarks_of -O2 -fplugin-arg-unheap-library=other.txt -c "$inputs/use-store.c"
grep -q optimized: remarks
