# remarks, record and dump never change the code.
sources=("$here"/support/{two-targets,uses-everything,slow-rewrites}.c
    "$here"/../traps/{hook-is-an-arena,hook-replaced-beneath-the-owner,free-through-function-pointer,partial-paths-rejoin}.c)

# code_with NAME FLAG...: leaves the disassembly in NAME.
code_with() {
    unheap_gcc -O2 -fPIC -fno-semantic-interposition -shared "${@:2}" -o library.so 2>messages
    objdump -d --no-show-raw-insn library.so >"$1"
}

# compare SOURCE FLAG
compare() {
    code_with silent "$@"
    for option in remarks record dump dump=ir,graph,summary,plan; do
        code_with $option "$@" -fplugin-arg-unheap-$option
        cmp silent $option
    done
}

for source in "${sources[@]}"; do compare "$source" -fno-lto; done
compare "${sources[0]}" -flto

remarks_of -O2 -c "${sources[0]}"
grep -q 'optimized: .*moved to the stack' remarks
grep -q "note: and 'allocate' may be called through a function pointer" remarks
