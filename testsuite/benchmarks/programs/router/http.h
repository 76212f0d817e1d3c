#ifndef HTTP_H
#define HTTP_H
#include "util.h"
#include <stdio.h>

struct header {
    struct header *next;
    char *name, *value;
};
struct request {
    char *method, *path;
    struct map *query;
    struct header *headers;
    struct shared_text *body;
};
struct response {
    int status;
    struct header *headers;
    struct shared_text *body;
};

int request_read(FILE *in, struct request **out); /* 1 ok, 0 eof, -1 bad */
void request_free(struct request *request);
void header_add(struct header **list, const char *name, const char *value);
const char *header_get(const struct header *list, const char *name);
struct response *response_new(void);
void response_write(const struct response *response, FILE *out);
void response_free(struct response *response);
void route(const struct request *request, struct response *response);
#endif
