# What is there for the debugger changes no code, at any level of -g.
for flags in -O1 -O2 -O3 '-Os -ffunction-sections'; do
    read -ra options <<<"$flags"
    for source in "$here"/support/{callees,fields}.c; do
        unheap_gcc "${options[@]}" -Wall -Wextra -Werror -g -fcompare-debug -c "$source"
    done
done

for source in "$here"/support/{callees,fields}.c; do
    for level in -g0 -g1 -g3; do
        unheap_gcc -O2 -flto $level "$source" -o program
        objcopy -O binary -j .text program text$level
        cmp text-g0 text$level
    done
done
