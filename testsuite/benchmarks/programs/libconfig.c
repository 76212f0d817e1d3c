#include <libconfig.h>
#include <stdio.h>

int main(void)
{
    unsigned long hash = 0;
    for (int i = 0; i < 25000; i++) {
        char text[600];
        snprintf(text, sizeof text,
                 "name = \"site%d\";\nserver = { host = \"node%d.example\"; port = %d; tls = true; };\n"
                 "limits = [ 10, 100, 1000 ];\n"
                 "routes = ( { path = \"/\"; root = \"www\"; }, { path = \"/api\"; root = \"app\"; timeout = "
                 "2.5; } );\n",
                 i, i % 40, 8000 + i % 100);
        config_t config;
        const char *string;
        int port;
        config_init(&config);
        if (!config_read_string(&config, text)) {
            config_destroy(&config);
            return 1;
        }
        if (config_lookup_string(&config, "server.host", &string))
            while (*string)
                hash = hash * 31 + *string++;
        if (config_lookup_int(&config, "server.port", &port))
            hash += port;
        config_setting_t *routes = config_lookup(&config, "routes");
        for (int r = 0; routes && r < config_setting_length(routes); r++)
            if (config_setting_lookup_string(config_setting_get_elem(routes, r), "path", &string))
                while (*string)
                    hash = hash * 31 + *string++;
        config_destroy(&config);
    }
    printf("%lx\n", hash);
}
