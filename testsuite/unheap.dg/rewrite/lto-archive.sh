# The callees may come from a static archive.
# shellcheck shell=bash
unheap_gcc -O2 -flto -c "$here"/support/text{,-user,-main}.c
"${top_builddir:?}/unheap-gcc-ar" rcs libtext.a text.o text-user.o
unheap_gcc -O2 -flto text-main.o -L. -ltext -o program
allocates 0 ./program
