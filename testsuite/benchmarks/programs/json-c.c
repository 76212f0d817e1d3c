#include <json.h>
#include <stdio.h>

static unsigned long hash;

static int handle(const char *text)
{
    json_object *request = json_tokener_parse(text), *id, *items;
    if (!request)
        return -1;
    if (!json_object_object_get_ex(request, "id", &id) ||
        !json_object_object_get_ex(request, "items", &items)) {
        json_object_put(request);
        return -1;
    }
    int total = 0;
    for (size_t i = 0; i < json_object_array_length(items); i++) {
        json_object *item = json_object_array_get_idx(items, i);
        total += json_object_get_int(json_object_object_get(item, "count")) *
                 json_object_get_int(json_object_object_get(item, "cents"));
    }
    json_object *reply = json_object_new_object();
    json_object_object_add(reply, "id", json_object_new_int(json_object_get_int(id)));
    json_object_object_add(reply, "status", json_object_new_string("accepted"));
    json_object_object_add(reply, "total", json_object_new_int(total));
    for (const char *c = json_object_to_json_string(reply); *c; c++)
        hash = hash * 31 + *c;
    json_object_put(reply);
    json_object_put(request);
    return 0;
}

int main(void)
{
    for (int i = 0; i < 40000; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "{\"id\": %d, \"user\": \"user%d\", \"express\": true, \"items\": [{\"sku\": \"A-%d\", "
                 "\"count\": %d,"
                 " \"cents\": 1250}, {\"sku\": \"B-7\", \"count\": 1, \"cents\": %d}], \"weight\": 1.25}",
                 i, i % 97, i % 1000, i % 5, i % 900);
        if (handle(text))
            return 1;
    }
    printf("%lx\n", hash);
}
