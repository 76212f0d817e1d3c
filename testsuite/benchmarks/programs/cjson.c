#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned long handle_request(const char *text)
{
    cJSON *request = cJSON_Parse(text);
    if (!request)
        abort();
    const cJSON *user = cJSON_GetObjectItemCaseSensitive(request, "user");
    unsigned long digest = cJSON_GetObjectItemCaseSensitive(request, "id")->valueint;
    digest += strlen(cJSON_GetObjectItemCaseSensitive(user, "name")->valuestring);
    digest += cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(user, "admin"));
    const cJSON *tag;
    cJSON_ArrayForEach(tag, cJSON_GetObjectItemCaseSensitive(request, "tags"))
    {
        digest = digest * 31 + tag->valuestring[0];
    }
    cJSON_Delete(request);
    return digest;
}

int main(void)
{
    enum { DOCUMENTS = 1000 };
    static const char *const tags[] = {"", "\"new\"", "\"sale\",\"gift\"",
                                       "\"a\",\"b\",\"c\",\"d\",\"e\",\"f\""};
    static char documents[DOCUMENTS][200];
    for (int i = 0; i < DOCUMENTS; i++)
        sprintf(documents[i],
                "{\"id\":%d,\"method\":\"order\",\"user\":{\"name\":\"user%d\",\"admin\":%s},\"tags\":[%s]}",
                i, i * 7, i % 9 ? "false" : "true", tags[i % 4]);
    unsigned long hash = 0;
    for (int i = 0; i < 300 * DOCUMENTS; i++)
        hash = hash * 33 + handle_request(documents[i % DOCUMENTS]);
    printf("%lx\n", hash);
}
