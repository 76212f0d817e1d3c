# A summary with too many rules merges objects. A block that is lost by that gets a note, and others are still rewritten.

# Prints a program whose callee moves COUNT fields, and publishes another one.
fields() {
    echo '#include <stdlib.h>'
    echo 'void *volatile shown; struct wide {'
    for ((i = 0; i <= $1; i++)); do echo "char *field$i;"; done
    echo 'char *scratch; };'
    echo 'static __attribute__((noinline)) void move(volatile struct wide *to, struct wide *from) { shown = from->field0;'
    for ((i = 1; i <= $1; i++)); do echo "to->field$i = from->field$i;"; done
    echo 'from->scratch[1] = 1; }'
    echo 'static __attribute__((noipa)) int simple(int a) { char *p = calloc(9, 1); p[a] = 1; a = p[1]; free(p); return a; }'
    echo 'int main(int argc, char **argv) { struct wide a = {0}, b; a.scratch = calloc(9, 1); move(&b, &a);'
    echo 'int good = a.scratch[argc]; free(a.scratch); return !(good && simple(argc)); }'
}

fields 4 >small.c
remarks_of -O1 small.c -o program
not grep -q 'merge objects' remarks
allocates 0 ./program

fields 1000 >large.c
remarks_of -O1 large.c -o program
grep -q "note: .*a limit made unheap merge objects in 'move'" remarks
allocates 1 ./program
