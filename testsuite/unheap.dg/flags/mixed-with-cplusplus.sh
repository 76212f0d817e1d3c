# C++ files in a mixed project compile correctly, and the C files still gain.
cat >half.c <<'END'
#include "temporaries.h"
long from_c(void (*callback)(const char *))
{
    temporaries();
    callback("c");
    return 0;
}
END
for lto in -fno-lto -flto; do
    options=(-O2 "$lto" -fexceptions -Wall -Wextra -Werror -I"$here/support")
    plain_gcc "${options[@]}" half.c "$here/support/throws.cc" -lstdc++ -o plain
    unheap_gcc "${options[@]}" half.c "$here/support/throws.cc" -lstdc++ -o program
    before=$(allocations ./plain)
    [ "$(allocations ./program)" -le $((before - 2)) ]
done
unheap_gcc "${options[@]}" -fplugin-arg-unheap-count half.c "$here/support/throws.cc" -lstdc++ -o program
./program
