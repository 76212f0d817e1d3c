#include "http.h"
#include "log.h"
#include <stdlib.h>

static int serve_one(FILE *in, FILE *out)
{
    struct request *request;
    int status = request_read(in, &request);
    if (status <= 0)
        return status;
    struct response *response = response_new();
    route(request, response);
    response_write(response, out);
    response_free(response);
    request_free(request);
    return 1;
}

int main(void)
{
    int status;
    if (getenv("VERBOSE"))
        log_level = LOG_DEBUG;
    while ((status = serve_one(stdin, stdout)) > 0)
        ;
    return status < 0;
}
