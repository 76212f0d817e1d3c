#include "http.h"
#include "log.h"
#include "map.h"
#include <stdlib.h>
#include <string.h>

static void hello(const struct request *request, struct response *response)
{
    const char *name = map_get(request->query, "name");
    char *text;
    int length = asprintf(&text, "Hello, %s!\n", name ? name : "world");
    if (length < 0) {
        response->status = 500;
        return;
    }
    response->body = shared_text_new(text, (size_t)length);
    free(text);
    header_add(&response->headers, "Content-Type", "text/plain");
}

static void echo(const struct request *request, struct response *response)
{
    const char *type = header_get(request->headers, "Content-Type");
    if (request->body)
        response->body = shared_text_ref(request->body);
    header_add(&response->headers, "Content-Type", type ? type : "application/octet-stream");
}

static void search(const struct request *request, struct response *response)
{
    struct string_builder builder = {NULL, 0, 0};
    const char **keys = map_sorted_keys(request->query);
    builder_puts(&builder, "{");
    for (size_t i = 0; keys[i]; i++)
        builder_printf(&builder, "%s\"%s\":\"%s\"", i ? "," : "", keys[i], map_get(request->query, keys[i]));
    builder_puts(&builder, "}\n");
    response->body = shared_text_new(builder.data, builder.length);
    header_add(&response->headers, "Content-Type", "application/json");
    builder_release(&builder);
    free(keys);
}

static const struct route {
    const char *method, *path;
    void (*handler)(const struct request *, struct response *);
} routes[] = {
    {"GET", "/hello", hello},
    {"POST", "/echo", echo},
    {"GET", "/search", search},
};

void route(const struct request *request, struct response *response)
{
    LOG(LOG_DEBUG, "%s %s", request->method, request->path);
    header_add(&response->headers, "Server", "tiny/1.0");
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (!strcmp(routes[i].method, request->method) && !strcmp(routes[i].path, request->path)) {
            routes[i].handler(request, response);
            return;
        }
    LOG(LOG_INFO, "no route for %s", request->path);
    response->status = 404;
}
