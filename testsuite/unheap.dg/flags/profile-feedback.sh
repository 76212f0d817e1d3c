# GCC's own profile still matches the code, and the gain stays.
cp "$here"/support/{main.c,temporaries.h} .
for lto in -fno-lto -flto; do
    rm -f ./*.gcda
    unheap_gcc -O2 "$lto" -fprofile-generate main.c -o program
    ./program
    unheap_gcc -O2 "$lto" -fprofile-use -Werror -Werror=missing-profile main.c -o program
    allocates 0 ./program
done

# Constructors, clones and regions too.
plain_gcc -O2 -c "$here/../scenarios/support/driver.c"
for name in call-wrappers size-growing-buffer region-tree partial-cache-key; do
    plain_gcc -O2 "$here/../scenarios/$name.c" driver.o -o plain
    for step in generate use; do
        unheap_gcc -O2 "-fprofile-$step" -Werror -Werror=missing-profile "$here/../scenarios/$name.c" driver.o -o "$name"
        [ "$("./$name" 2000 | cut -d' ' -f1)" = "$(./plain 2000 | cut -d' ' -f1)" ]
    done
done
