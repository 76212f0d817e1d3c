# Such programs have no thread-local storage, and may have no allocator at all.
cat >start.c <<'END'
int run(void);

__attribute__((force_align_arg_pointer)) void _start(void)
{
    __asm__ volatile("syscall" : : "a"(60), "D"(run()));
}
END
cat >callbacks.c <<'END'
static void ignore(void *data) {}
static void *nothing(unsigned long size) { return 0; }
void (*volatile callback)(void *) = ignore;
void *(*volatile maker)(unsigned long) = nothing;

int run(void)
{
    callback(maker(1));
    return 0;
}
END
for flags in -fPIE -fPIC; do
    unheap_gcc -O2 $flags -c callbacks.c start.c
    plain_gcc -nostdlib -static callbacks.o start.o -o program
    ./program
done

cat >allocator.c <<'END'
static char heap[64];
void *malloc(unsigned long size) { return heap; }
END
cat >allocates.c <<'END'
void *malloc(unsigned long), *volatile kept;
int run(void) { return !(kept = malloc(8)); }
END
unheap_gcc -O2 -nostdlib -static allocates.c allocator.c start.c -o program
./program
