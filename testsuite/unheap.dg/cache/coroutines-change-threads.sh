for flags in -O1 -O2 '-O3 -flto' '-O2 -fno-pie -no-pie' '-O2 -fPIC' '-O2 -mno-tls-direct-seg-refs'; do
    read -ra options <<<"$flags"
    unheap_gcc "${options[@]}" "$here/support/coroutine.c" -o program
    ./program
done
