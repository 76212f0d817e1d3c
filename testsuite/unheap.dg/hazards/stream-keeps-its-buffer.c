/* setvbuf and fmemopen keep the buffer for as long as the stream is open.
   The two buffers are deliberately never freed. */
#include "hazard.h"

static NOINLINE FILE *open_reader(void)
{
    char *text = malloc(16);
    strcpy(text, "from memory");
    if (NEVER) {
        free(text);
        return NULL;
    }
    return fmemopen(text, 11, "r");
}

static NOINLINE void start_writing(FILE *f)
{
    char *buffer = malloc(256);
    if (setvbuf(f, buffer, _IOFBF, 256)) {
        free(buffer);
        return;
    }
    fputs("still buffered", f);
}

int main(void)
{
    static char sink[64], line[64];
    FILE *w = fmemopen(sink, sizeof sink, "w");
    start_writing(w);
    scribble();
    CHECK(fclose(w) == 0 && strcmp(sink, "still buffered") == 0);
    FILE *r = open_reader();
    scribble();
    CHECK(fgets(line, sizeof line, r) && strcmp(line, "from memory") == 0);
    fclose(r);
}
