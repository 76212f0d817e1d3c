#include <stdio.h>
#include <yaml.h>

int main(void)
{
    static char text[3 << 20];
    size_t length = 0;
    for (int i = 0; i < 14000; i++)
        length += sprintf(text + length,
                          "- name: service-%d\n  image: \"registry/app:%d\"\n  ports: [%d, 443]\n"
                          "  note: 'owned by team %d'\n  about: plain text that\n%*sruns over two lines\n",
                          i, i % 97, 8000 + i % 100, i % 7, i % 50 ? 4 : 40, "");
    unsigned long hash = 0;
    for (int round = 0; round < 6; round++) {
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        yaml_parser_set_input_string(&parser, (unsigned char *)text, length);
        for (int done = 0; !done;) {
            yaml_event_t event;
            if (!yaml_parser_parse(&parser, &event))
                return 1;
            for (size_t i = 0; event.type == YAML_SCALAR_EVENT && i < event.data.scalar.length; i++)
                hash = hash * 31 + event.data.scalar.value[i];
            done = event.type == YAML_STREAM_END_EVENT;
            yaml_event_delete(&event);
        }
        yaml_parser_delete(&parser);
    }
    printf("%lx\n", hash);
}
