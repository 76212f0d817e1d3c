# Flags that real builds use cost none of the three rewrites.
plain_gcc -O2 "$here/support/main.c" -o plain
[ "$(allocations ./plain)" -ge 2 ]

while read -ra flags; do
    unheap_gcc -O2 -Wall -Wextra -Werror "${flags[@]}" "$here/support/main.c" -o program
    allocates 0 ./program
done <<'END'
-O1
-O3
-Os
-fPIC
-fno-pie -no-pie
-fno-plt
-fexceptions
-fexceptions -fnon-call-exceptions
-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
-fstack-protector-strong
-fstack-clash-protection
-fno-omit-frame-pointer -fno-strict-aliasing -fwrapv
-ffunction-sections -fdata-sections -Wl,--gc-sections
-g3 -pipe
-std=gnu99
-flto
-flto=auto -ffat-lto-objects
-flto -flto-partition=none
-flto -fPIC -fvisibility=hidden
END
