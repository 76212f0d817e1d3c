# The archiver beside unheap-gcc indexes this GCC's LTO objects.
unheap_gcc -O2 -flto -c "$here/../flags/support/main.c"
"$UNHEAP_GCC-ar" rcS libmain.a main.o
"$UNHEAP_GCC-ranlib" libmain.a
unheap_gcc -O2 -flto libmain.a -o program
allocates 0 ./program
