# With -flto, blocks cross files with no further flag; without it they stay.
# shellcheck shell=bash
sources=("$here"/support/text{,-user,-main}.c)

unheap_gcc -O2 "${sources[@]}" -o separate
allocates 3 ./separate
for lto in -flto -flto=auto '-flto -ffat-lto-objects'; do
    read -ra flags <<<"-O2 $lto"
    unheap_gcc "${flags[@]}" -c "${sources[@]}"
    unheap_gcc "${flags[@]}" text.o text-user.o text-main.o -o whole
    allocates 0 ./whole
done

# However the link is split, an owner stays with what it calls.
for partition in 1to1 max balanced none; do
    unheap_gcc -O2 -flto -flto-partition=$partition "${sources[@]}" -o parted
    allocates 0 ./parted
done
