#include "http.h"
#include "log.h"
#include "map.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void header_add(struct header **list, const char *name, const char *value)
{
    struct header *header = xmalloc(sizeof *header);
    header->name = xstrdup(name);
    header->value = xstrdup(value);
    header->next = NULL;
    while (*list)
        list = &(*list)->next;
    *list = header;
}

const char *header_get(const struct header *header, const char *name)
{
    for (; header; header = header->next)
        if (!strcasecmp(header->name, name))
            return header->value;
    return NULL;
}

static void headers_free(struct header *header)
{
    while (header) {
        struct header *next = header->next;
        free(header->name);
        free(header->value);
        free(header);
        header = next;
    }
}

static int parse_query(struct map *map, const char *query)
{
    int status = -1;
    char *copy = xstrdup(query), *save;
    for (char *pair = strtok_r(copy, "&", &save); pair; pair = strtok_r(NULL, "&", &save)) {
        char *equals = strchr(pair, '=');
        char *key = url_decode(pair, equals ? (size_t)(equals - pair) : strlen(pair));
        char *value = equals ? url_decode(equals + 1, strlen(equals + 1)) : xstrdup("");
        if (!key || !value) {
            LOG(LOG_WARN, "bad escape in '%s'", pair);
            free(key);
            free(value);
            goto out;
        }
        map_put(map, key, value);
    }
    status = 0;
out:
    free(copy);
    return status;
}

int request_read(FILE *in, struct request **out)
{
    char *line = NULL, *save, *body = NULL;
    size_t capacity = 0;
    struct request *request = NULL;

    if (getline(&line, &capacity, in) < 0) {
        free(line);
        return 0;
    }
    char *method = strtok_r(line, " \r\n", &save);
    char *target = strtok_r(NULL, " \r\n", &save);
    if (!method || !target)
        goto fail;
    request = xcalloc(1, sizeof *request);
    request->method = xstrdup(method);
    request->query = map_new();
    char *question_mark = strchr(target, '?');
    request->path = url_decode(target, question_mark ? (size_t)(question_mark - target) : strlen(target));
    if (!request->path || (question_mark && parse_query(request->query, question_mark + 1) < 0))
        goto fail;

    while (getline(&line, &capacity, in) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!*line)
            break;
        char *colon = strchr(line, ':');
        if (!colon) {
            LOG(LOG_WARN, "bad header '%s'", line);
            goto fail;
        }
        *colon++ = '\0';
        header_add(&request->headers, line, colon + strspn(colon, " \t"));
    }
    const char *content_length = header_get(request->headers, "Content-Length");
    if (content_length) {
        size_t size = strtoul(content_length, NULL, 10);
        if (size > 1 << 20)
            goto fail;
        body = xmalloc(size + 1);
        if (fread(body, 1, size, in) != size)
            goto fail;
        request->body = shared_text_new(body, size);
    }
    free(body);
    free(line);
    *out = request;
    return 1;
fail:
    free(body);
    free(line);
    request_free(request);
    return -1;
}

void request_free(struct request *request)
{
    if (!request)
        return;
    free(request->method);
    free(request->path);
    map_free(request->query);
    headers_free(request->headers);
    shared_text_unref(request->body);
    free(request);
}

struct response *response_new(void)
{
    struct response *response = xcalloc(1, sizeof *response);
    response->status = 200;
    return response;
}

void response_write(const struct response *response, FILE *out)
{
    struct string_builder builder = {NULL, 0, 0};
    builder_printf(&builder, "HTTP/1.1 %d %s\r\n", response->status,
                   response->status == 200 ? "OK" : "Error");
    for (const struct header *header = response->headers; header; header = header->next)
        builder_printf(&builder, "%s: %s\r\n", header->name, header->value);
    builder_printf(&builder, "Content-Length: %zu\r\n\r\n", response->body ? response->body->length : 0);
    if (response->body)
        builder_append(&builder, response->body->data, response->body->length);
    fwrite(builder.data, 1, builder.length, out);
    builder_release(&builder);
}

void response_free(struct response *response)
{
    headers_free(response->headers);
    shared_text_unref(response->body);
    free(response);
}
