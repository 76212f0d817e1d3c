BEGIN {
    headers = "Host: example.test\r\nUser-Agent: Mozilla/5.0 (X11; Linux x86_64)\r\n" \
        "Accept: text/html,application/json\r\nAccept-Encoding: gzip, br\r\nConnection: keep-alive\r\n"
    for (i = 0; i < 25000; i++) {
        body = sprintf("{\"id\":%d,\"text\":\"%100d\"}", i, i)
        printf "GET /hello?name=Ada%%20L%d HTTP/1.1\r\n%s\r\n", i, headers
        printf "POST /echo HTTP/1.1\r\n%sContent-Type: application/json\r\n", headers
        printf "Content-Length: %d\r\n\r\n%s", length(body), body
        printf "GET /search?q=heap+%d&page=%d&lang=en&sort=new HTTP/1.1\r\n%s\r\n", i, i % 9, headers
        printf "GET /nope HTTP/1.1\r\n%s\r\n", headers
    }
}
