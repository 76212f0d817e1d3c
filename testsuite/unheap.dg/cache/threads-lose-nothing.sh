for flags in -fPIE -static; do
    unheap_gcc -O2 $flags "$here/support/threads.c" -o program
    ./program
done
unheap_gcc -O2 -fPIC -shared "$here/support/threads.c" -o library.so
plain_gcc ./library.so -o program
./program
