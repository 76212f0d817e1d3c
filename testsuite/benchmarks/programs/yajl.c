#include <stdio.h>
#include <yajl/yajl_tree.h>

int main(void)
{
    unsigned long hash = 0;
    for (int i = 0; i < 60000; i++) {
        char text[400], error[200];
        snprintf(
            text, sizeof text,
            "{\"time\": %d, \"level\": \"info\", \"request\": {\"method\": \"GET\", \"path\": \"/items/%d\","
            " \"status\": %d}, \"tags\": [\"web\", \"eu-%d\"], \"cached\": false}",
            1700000000 + i, i % 1000, i % 50 ? 200 : 404, i % 3);
        yajl_val record = yajl_tree_parse(text, error, sizeof error);
        if (!record)
            return 1;
        const char *path[] = {"request", "path", NULL}, *status[] = {"request", "status", NULL};
        yajl_val value = yajl_tree_get(record, path, yajl_t_string);
        if (value)
            for (const char *c = YAJL_GET_STRING(value); *c; c++)
                hash = hash * 31 + *c;
        if ((value = yajl_tree_get(record, status, yajl_t_number)))
            hash += YAJL_GET_INTEGER(value);
        yajl_tree_free(record);
    }
    printf("%lx\n", hash);
}
