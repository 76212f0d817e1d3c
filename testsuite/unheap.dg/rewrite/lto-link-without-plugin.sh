# Objects compiled with the plugin link without it, and need no library.
# shellcheck shell=bash
unheap_gcc -O2 -flto -c "$here"/support/text{,-user,-main}.c
plain_gcc -O2 -flto -Werror text.o text-user.o text-main.o -o lost
allocates 3 ./lost

# Two objects that were rewritten when compiled each carry the helpers, which must not collide.
cat "$here"/support/text{,-user}.c >unit.c
unheap_gcc -O2 -I"$here/support" -c unit.c -o first.o
unheap_gcc -O2 -I"$here/support" -c unit.c -o second.o \
    -Dtext_new=new2 -Dtext_append=append2 -Dtext_free=free2 -Ddoubled_length=length2
plain_gcc -O2 first.o second.o "$here/support/text-main.c" -o kept
allocates 0 ./kept
