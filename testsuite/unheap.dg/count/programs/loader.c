#include <dlfcn.h>
#include <stdlib.h>

#ifdef LINKED
void make_linked(void **block);
void *volatile own;
#endif

int main(void)
{
    void *blocks[3];
    for (int i = 0; i < 3; i++) {
        void *library = dlopen("./loaded.so", RTLD_NOW);
        ((void (*)(void **))dlsym(library, "make_loaded"))(&blocks[i]);
        if (dlclose(library) || dlopen("./loaded.so", RTLD_NOW | RTLD_NOLOAD))
            abort();
    }
    free(blocks[0]);
    free(blocks[1]);
#ifdef LINKED
    make_linked(&blocks[0]);
    own = malloc(5);
#endif
    return 0;
}
