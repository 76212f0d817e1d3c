# A precompiled header works whether it was made with the plugin or without.
cp "$here"/support/{main.c,temporaries.h} .
for maker in unheap_gcc plain_gcc; do
    "$maker" -O2 -x c-header temporaries.h -o temporaries.h.gch
    unheap_gcc -O2 -H -Werror=invalid-pch main.c -o program 2>headers
    grep -q '^! temporaries.h.gch' headers
    allocates 0 ./program
done

# With count as well, making one is no link.
unheap_gcc -O2 -fplugin-arg-unheap-count temporaries.h
unheap_gcc -O2 -fplugin-arg-unheap-count -H main.c -o program 2>headers
grep -q '^! temporaries.h.gch' headers
./program
plain_gcc -O2 -H main.c -o program 2>headers
grep -q '^! temporaries.h.gch' headers
./program
