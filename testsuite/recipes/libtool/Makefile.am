## All of the code is in the library, and every function is exported.
lib_LTLIBRARIES = libstats.la
libstats_la_SOURCES = main.c stats.c stats.h
libstats_la_CPPFLAGS = -Dmain=stats_main
bin_PROGRAMS = program
program_SOURCES = caller.c
program_LDADD = libstats.la
## A real program in place of Libtool's script.
program_LDFLAGS = -no-install
