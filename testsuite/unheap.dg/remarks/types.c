/* Objects are named by their C type where the source shows it. */
#include <stdlib.h>
#include <string.h>

struct point { int x, y; };
union number { long whole; double real; };
typedef struct { char bytes[24]; } digest;
struct packet { int size; char payload[]; };

struct point *point, *points;
union number *number;
digest *sum;
struct packet *packet;
double *row;
char *text, **lines;
void *opaque;

void allocate(size_t count, const char *word)
{
    point = malloc(sizeof *point); /* { dg-missed {'struct point' (8 bytes)} } */
    points = calloc(5, sizeof *points); /* { dg-missed {'struct point[5]'} } */
    number = malloc(sizeof *number); /* { dg-missed {'union number' (8 bytes)} } */
    sum = malloc(sizeof *sum); /* { dg-missed {'digest' (24 bytes)} } */
    packet = malloc(sizeof *packet + count); /* { dg-missed {'struct packet} } */
    row = malloc(count * sizeof *row); /* { dg-missed {'double[]'} } */
    lines = malloc(3 * sizeof *lines); /* { dg-missed {'char *[3]'} } */
    text = strdup(word); /* { dg-missed {'char[]'} } */
    opaque = malloc(40); /* { dg-missed {40 bytes} } */
}

/* { dg-final { scan-messages-times {[unheap]} 9 } } */
