/* A record that nothing can reach once the function returns, and that is never freed. */
#include "scenario.h"
typedef struct {
    int age, height, weight;
    char initial, grade;
    const char *name;
} person;
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    person *p = &(person){0};
#else
    person *p = malloc(sizeof *p);
    if (!p)
        out_of_memory();
#endif
    *p = (person){.age = seed & 63, .height = 150, .name = words[seed & 7]};
    for (const char *c = p->name; *c; c++)
        p->weight += *c * p->age++;
    return p->weight + p->height;
}
