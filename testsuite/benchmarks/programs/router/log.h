#ifndef LOG_H
#define LOG_H
enum { LOG_DEBUG, LOG_INFO, LOG_WARN, LOG_ERROR };
extern int log_level;
void log_write(int level, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define LOG(level, ...)                                                                                      \
    do {                                                                                                     \
        if ((level) >= log_level)                                                                            \
            log_write((level), __FILE__, __LINE__, __VA_ARGS__);                                             \
    } while (0)
#endif
