noinst_LIBRARIES = libstats.a
libstats_a_SOURCES = stats.c stats.h
bin_PROGRAMS = program
program_SOURCES = main.c
program_LDADD = libstats.a
