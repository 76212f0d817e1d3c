program: main.o libstats.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

libstats.a: stats.o
	$(AR) rcs $@ $^
