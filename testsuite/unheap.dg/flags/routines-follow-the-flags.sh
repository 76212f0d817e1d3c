# The code that unheap adds is compiled with the user's flags, also if only the compile step of LTO has them.
source=$here/support/uses-everything.c

# Prints the routines' assembly. In Intel syntax, GCC 16 quotes names.
routines() { cat "$@" | tr -d '"' | sed -n '/^unheap\.[a-z_.0-9]*:/,/\.size/p'; }

build() {
    unheap_gcc -O2 "$@" "$source" -o program
    allocates 0 ./program
    unheap_gcc -O2 "$@" -S "$source"
    routines uses-everything.s >routines.s
    grep -q '^unheap.pool_realloc:' routines.s
}

build
grep -q 'ret$' routines.s
not grep -q 'pool_reallocarray\|comdat' uses-everything.s
build -fcf-protection=none -mfunction-return=thunk
not grep -q 'ret$' routines.s
build -fno-omit-frame-pointer
grep -q 'movq.%rsp, %rbp' routines.s
build -fPIC -fno-plt
not grep -q @PLT routines.s
build -mcmodel=large
not grep -Eq '(call|jmp).(malloc|free)' routines.s
build -masm=intel
not grep -q '%r' routines.s
build -ffixed-rbx
not grep -Eq '%[re]bx' routines.s

unheap_gcc -O2 -flto -fstack-protector-all -c "$source"
unheap_gcc -O2 -flto -fno-stack-protector -save-temps uses-everything.o -o linked
routines linked.ltrans*.s >routines.s
grep -q __stack_chk_fail routines.s
