## The plugin: its C core, which the unit tests also link, and its C++ side.

include plugin/sources.mk

noinst_LIBRARIES += libunheap-core.a
libunheap_core_a_SOURCES = $(core_sources)
nodist_libunheap_core_a_SOURCES = plugin/built-in-libraries.c
libunheap_core_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden

## The plugin holds these as text. They are installed as examples.
librariesdir = $(pkgdatadir)/libraries
dist_libraries_DATA = plugin/libraries/glib.txt plugin/libraries/libc.txt
plugin/built-in-libraries.c: $(dist_libraries_DATA)
	$(AM_V_GEN)$(MKDIR_P) plugin && for name in glib libc; do \
	  echo "const char $${name}_description[] = {" && \
	  sed 's/#.*//' $(srcdir)/plugin/libraries/$$name.txt | od -An -v -td1 | sed 's/[0-9][0-9]*/&,/g' && echo '0};' || exit; \
	done >$@.new && mv $@.new $@

noinst_LIBRARIES += libunheap-gcc.a
libunheap_gcc_a_SOURCES = $(gcc_sources)
nodist_libunheap_gcc_a_SOURCES = plugin/recording.cc
libunheap_gcc_a_CPPFLAGS = $(AM_CPPFLAGS) -iquote $(srcdir)/plugin/gcc/recorder  -isystem $(GCC_PLUGIN_INCLUDE)
libunheap_gcc_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fvisibility=hidden -fno-rtti -fno-exceptions

## Every reference to GCC is made weak, so that another version loads the plugin far enough to be refused.
## libstdc++ goes in before that, and statically as in GCC itself: loading it would add 1.5 MiB to each compilation.
plugin/weak.o: libunheap-gcc.a
	$(AM_V_GEN)$(CXX) -r -nostdlib -Wl,--whole-archive libunheap-gcc.a -Wl,--no-whole-archive \
	  "$$($(CXX) -print-file-name=libstdc++.a)" -o $@.tmp && objcopy --weaken $@.tmp $@ && rm $@.tmp

noinst_PROGRAMS += plugin/recorder.so
plugin_recorder_so_SOURCES = plugin/gcc/recorder/recorder.cc
plugin_recorder_so_CPPFLAGS = $(libunheap_gcc_a_CPPFLAGS)
plugin_recorder_so_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti -fno-exceptions
plugin_recorder_so_LDFLAGS = -shared

## This code ends up in users' objects, so it takes none of the flags that unheap is built with. The flags here
## keep each function and each call of the C library as it is written, and keep GCC from making switches.
embedded_sources = \
	runtime/cache/cache-inline.h \
	runtime/cache/cache-routines.h \
	runtime/cache/cache.h \
	runtime/cache/glibc.h \
	runtime/cache/imports.h \
	runtime/cache/libraries.h \
	runtime/cache/lists.h \
	runtime/cache/room.h \
	runtime/cache/sizes.h \
	runtime/cache/threads.h \
	runtime/count/counting.h \
	runtime/embedded.c \
	runtime/pool/pool-attempts.h \
	runtime/pool/pool-inline.h \
	runtime/pool/pool-routines.h \
	runtime/pool/pool.h \
	runtime/routine.h
plugin/recording.cc: $(embedded_sources) plugin/recorder.so
	$(AM_V_GEN)$(CC) -std=c11 $(WARNINGS) -O2 -g0 -fno-lto -fno-builtin -U_FORTIFY_SOURCE -fno-partial-inlining -fno-ipa-cp \
	  -fno-ipa-icf -fno-ipa-sra -fno-jump-tables -fno-bit-tests -fplugin=./plugin/recorder.so \
	  -fplugin-arg-recorder-output=$@ -S $(srcdir)/runtime/embedded.c -o /dev/null

plugin_PROGRAMS += unheap.so
unheap_so_SOURCES =
unheap_so_LDFLAGS = -shared -Wl,--no-as-needed,--gc-sections \
	-Wl,--version-script=$(srcdir)/plugin/gcc/exports.map -Wl,--whole-archive,libunheap-core.a,--no-whole-archive
unheap_so_LDADD = plugin/weak.o libunheap-core.a $(GMP_LIBS) -lgcc_s

EXTRA_DIST += plugin/gcc/exports.map $(embedded_sources)
CLEANFILES += plugin/weak.o plugin/recording.cc plugin/built-in-libraries.c
