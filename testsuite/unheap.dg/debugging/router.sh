# A call from gdb in a program of several files, from inside and from outside the function's own.
# shellcheck source=support/gdb.sh
. "$here/support/gdb.sh"

for lto in -fno-lto -flto; do
    unheap_gcc -O2 -g -D_GNU_SOURCE $lto "$top_srcdir"/testsuite/benchmarks/programs/router/*.c -o program
    [ $lto = -fno-lto ] || has_clone program url_decode
    echo 'GET /users/1?name=a%20b HTTP/1.1' >requests
    debug ./program <<'END'
break main
run <requests
set $r10 = 0x1237
print url_decode("a%20b", 5)
END
    says '= 0x[0-9a-f]+ "a b"$'
done
