## The plugin: its C core, which the unit tests also link, and its C++ side.

include plugin/sources.mk

gcc_sources += \
	plugin/gcc/anchor.cc \
	plugin/gcc/anchor.h \
	plugin/gcc/pool_access.cc \
	plugin/gcc/pool_access.h \
	plugin/gcc/routines.cc \
	plugin/gcc/routines.h

noinst_LIBRARIES += libunheap-core.a
libunheap_core_a_SOURCES = $(core_sources)
libunheap_core_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden

noinst_LIBRARIES += libunheap-gcc.a
libunheap_gcc_a_SOURCES = $(gcc_sources)
libunheap_gcc_a_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_INCLUDE)
libunheap_gcc_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fvisibility=hidden -fno-rtti -fno-exceptions

## Every reference to GCC is made weak, so that another version loads the plugin far enough to be refused.
## libstdc++ goes in before that, and statically as in GCC itself: loading it would add 1.5 MiB to each compilation.
plugin/weak.o: libunheap-gcc.a
	$(AM_V_GEN)$(CXX) -r -nostdlib -Wl,--whole-archive libunheap-gcc.a -Wl,--no-whole-archive \
	  "$$($(CXX) -print-file-name=libstdc++.a)" -o $@.tmp && objcopy --weaken $@.tmp $@ && rm $@.tmp

## These routines end up in users' objects, so they take none of the flags that unheap is built with.
plugin/pool-assembly.c: runtime/pool.c runtime/pool.h runtime/pool-routines.h plugin/gcc/embed-pool.sed
	$(AM_V_GEN)$(CC) -std=c11 -O2 -g0 -fPIC -fno-stack-protector -fcf-protection=none \
	  -U_FORTIFY_SOURCE -mgeneral-regs-only -fno-reorder-blocks-and-partition -fno-ipa-sra -fno-ipa-cp \
	  -fno-partial-inlining -fno-align-jumps -fno-align-loops -fno-align-functions -S $(srcdir)/runtime/pool.c -o plugin/pool.s \
	  && sed -f $(srcdir)/plugin/gcc/embed-pool.sed plugin/pool.s >$@

plugin_PROGRAMS += unheap.so
unheap_so_SOURCES =
nodist_unheap_so_SOURCES = plugin/pool-assembly.c
unheap_so_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden
unheap_so_LDFLAGS = -shared -Wl,--no-as-needed,--gc-sections \
	-Wl,--version-script=$(srcdir)/plugin/gcc/exports.map -Wl,--whole-archive,libunheap-core.a,--no-whole-archive
unheap_so_LDADD = plugin/weak.o libunheap-core.a $(GMP_LIBS) -lgcc_s

EXTRA_DIST += plugin/gcc/embed-pool.sed plugin/gcc/exports.map runtime/pool.c
CLEANFILES += plugin/weak.o plugin/pool.s plugin/pool-assembly.c
