# The plugin holds nothing that GCC's garbage collector may take.
# shellcheck source=support/corpus.sh
. "$here/support/corpus.sh"
eager=(--param ggc-min-expand=0 --param ggc-min-heapsize=0)
options=(-O2 -fplugin-arg-unheap-remarks -fplugin-arg-unheap-count -fplugin-arg-unheap-record)

# The collector runs after every declaration, so the headers would take most of the time.
mkdir lean
cat >lean/stdlib.h <<'END'
typedef __SIZE_TYPE__ size_t;
#define NULL ((void *)0)
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *), exit(int);
END
cat >lean/string.h <<'END'
char *strcpy(char *, const char *), *strcat(char *, const char *), *strrchr(const char *, int), *strdup(const char *);
size_t strlen(const char *);
int strncmp(const char *, const char *, size_t);
void *memcpy(void *, const void *, size_t);
END
echo 'extern struct file *stderr; int fprintf(struct file *, const char *, ...), fflush(struct file *);' >lean/stdio.h
echo 'typedef __UINT32_TYPE__ uint32_t; typedef __UINT64_TYPE__ uint64_t;' >lean/stdint.h
options+=(-I"$PWD/lean" -w)

compile_into out unheap_gcc "${options[@]}" -S "${scenarios[@]}"
mv out usual
compile_into out unheap_gcc "${options[@]}" "${eager[@]}" -S "${scenarios[@]}"
diff -r usual out

plain_gcc -O2 -c "$here/../scenarios/support/driver.c"
unheap_gcc "${options[@]}" "${eager[@]}" -flto "$here"/../scenarios/call-other-file*.c driver.o -o program
./program 100
