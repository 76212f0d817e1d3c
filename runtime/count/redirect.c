/* SPDX-License-Identifier: 0BSD */
/* Another free comes before ours when an allocator is preloaded, under a sanitizer, and when only a library
   is counted. Then the loaded objects' jump slots for free and realloc are pointed here instead.
   Slots that give a function's address are left alone: the program may compare those. */
#define _GNU_SOURCE 1
#include "counting.h"
#include "uncounted.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void any_function(void);

struct object {
    uintptr_t base;
    const Elf64_Dyn *dynamic;
    uintptr_t read_only_start, read_only_end; /* The whole pages that the loader has protected again. */
};

static void *at(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr): ELF gives addresses as integers. */
}

static void *watched_realloc(void *block, size_t size)
{
    return unheap_follow_realloc(realloc, block, size);
}

static uintptr_t page_of(uintptr_t address)
{
    return address & ~((uintptr_t)getpagesize() - 1);
}

static void set_slot(const struct object *object, uintptr_t address, any_function *target)
{
    any_function **slot = at(address);
    bool read_only = address >= object->read_only_start && address < object->read_only_end;
    if (*slot == target || (read_only && mprotect(at(page_of(address)), 1, PROT_READ | PROT_WRITE) != 0))
        return;
    __atomic_store_n(slot, target, __ATOMIC_RELEASE);
    if (read_only)
        mprotect(at(page_of(address)), 1, PROT_READ);
}

static uintptr_t dynamic_value(const struct object *object, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = object->dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The loader has already added the base, unless the dynamic section is read-only. */
static const void *dynamic_table(const struct object *object, Elf64_Sxword tag)
{
    uintptr_t address = dynamic_value(object, tag);
    return at(address < object->base ? object->base + address : address);
}

static void redirect_slots(const struct object *object)
{
    const Elf64_Rela *slots = dynamic_table(object, DT_JMPREL);
    const Elf64_Sym *symbols = dynamic_table(object, DT_SYMTAB);
    const char *names = dynamic_table(object, DT_STRTAB);
    size_t count = dynamic_value(object, DT_PLTRELSZ) / sizeof *slots;
    for (size_t i = 0; i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(slots[i].r_info)];
        const char *name = names + symbol->st_name;
        /* The stub in front of such a slot serves as the function's address, also for this library. */
        if (symbol->st_shndx == SHN_UNDEF && symbol->st_value)
            continue;
        if (strcmp(name, "free") == 0)
            set_slot(object, object->base + slots[i].r_offset, (any_function *)unheap_v1_free);
        else if (strcmp(name, "realloc") == 0)
            set_slot(object, object->base + slots[i].r_offset, (any_function *)watched_realloc);
    }
}

static int redirect_object(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    struct object object = {.base = info->dlpi_addr};
    for (int i = 0; i < info->dlpi_phnum; i++) {
        uintptr_t start = object.base + info->dlpi_phdr[i].p_vaddr;
        if (info->dlpi_phdr[i].p_type == PT_DYNAMIC)
            object.dynamic = at(start);
        if (info->dlpi_phdr[i].p_type == PT_GNU_RELRO) {
            object.read_only_start = page_of(start);
            object.read_only_end = page_of(start + info->dlpi_phdr[i].p_memsz);
        }
    }
    bool is_this_library = (const void *)object.dynamic == _DYNAMIC;
    if (object.dynamic && !is_this_library)
        redirect_slots(&object);
    return 0;
}

void unheap_watch_uncounted_code(void)
{
#if defined __LP64__ && (defined __x86_64__ || defined __aarch64__)
    if (!unheap_interpose())
        dl_iterate_phdr(redirect_object, NULL);
#endif
}
