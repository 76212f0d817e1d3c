# A limit that the user sets on frames is obeyed, and blocks within it still go. With LTO the compile step's limit holds.
source=$here/support/two-sizes.c

for limit in -Wframe-larger-than -Wstack-usage; do
    for kind in -UREENTRANT -DREENTRANT; do
        remarks_of -O2 -Werror $limit=512 $kind -fstack-usage -c "$source"
        grep -q 'note: too large for what -Wframe-larger-than or -Wstack-usage leaves' remarks
        awk '$2 > 512 || $3 == "dynamic" { exit 1 }' two-sizes.su
        plain_gcc two-sizes.o -o program
        allocates 1 ./program

        unheap_gcc -O2 -Werror $limit=4096 $kind -fstack-usage -c "$source"
        awk '$2 > 4096 { exit 1 }' two-sizes.su
        plain_gcc two-sizes.o -o program
        allocates 0 ./program
    done

    unheap_gcc -O2 -flto -Werror $limit=512 "$source" -o program
    allocates 1 ./program
    unheap_gcc -O2 -flto $limit=512 -c "$source"
    unheap_gcc -O2 -flto two-sizes.o -o program
    allocates 1 ./program
done

# -Wlarger-than is about the objects that the user declares.
for lto in -fno-lto -flto; do
    for kind in -UREENTRANT -DREENTRANT; do
        unheap_gcc -O2 $lto -Werror -Wlarger-than=100 $kind "$source" -o program
        allocates 0 ./program
    done

    # A frame that checks its depth takes its bytes at run time, as a variable-length array does.
    remarks_of -O2 $lto -Werror -Wvla-larger-than=512 -DREENTRANT "$source" -o program
    not grep -q warning: remarks
    [ $lto = -flto ] || grep -q 'note: .*past -Wvla-larger-than' remarks
    [ $lto = -flto ] || allocates 1 ./program
    unheap_gcc -O2 $lto -Werror -Wvla-larger-than=512 "$source" -o program
    allocates 0 ./program
    unheap_gcc -O2 $lto -Werror -Wvla-larger-than=4096 -DREENTRANT "$source" -o program
    allocates 0 ./program
done
