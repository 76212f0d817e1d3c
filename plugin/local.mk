## The plugin: its C core, which the unit tests also link, and its C++ side.

core_sources = \
	plugin/core/assertions.c \
	plugin/core/assertions.h \
	plugin/core/components.c \
	plugin/core/components.h \
	plugin/core/explain.c \
	plugin/core/extent.c \
	plugin/core/extent.h \
	plugin/core/flow.c \
	plugin/core/flow.h \
	plugin/core/frame.c \
	plugin/core/frame.h \
	plugin/core/graph.c \
	plugin/core/graph.h \
	plugin/core/growth.c \
	plugin/core/ir.c \
	plugin/core/ir.h \
	plugin/core/kinds.c \
	plugin/core/libc-rows.def \
	plugin/core/libc.c \
	plugin/core/libc.h \
	plugin/core/libc_calls.c \
	plugin/core/lifetime.c \
	plugin/core/list.c \
	plugin/core/list.h \
	plugin/core/options.c \
	plugin/core/options.h \
	plugin/core/partial.c \
	plugin/core/partial.h \
	plugin/core/pools.c \
	plugin/core/profile.c \
	plugin/core/profile.h \
	plugin/core/reason.c \
	plugin/core/reason.h \
	plugin/core/remark.c \
	plugin/core/remark.h \
	plugin/core/rules.c \
	plugin/core/scalars.c \
	plugin/core/scalars.h \
	plugin/core/sets.h \
	plugin/core/sites.c \
	plugin/core/sizing.c \
	plugin/core/solve.c \
	plugin/core/summary.c \
	plugin/core/teardown.c \
	plugin/core/unit.c \
	plugin/core/unit.h

noinst_LIBRARIES += libunheap-core.a
libunheap_core_a_SOURCES = $(core_sources)
libunheap_core_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden

noinst_LIBRARIES += libunheap-gcc.a
libunheap_gcc_a_SOURCES = \
	plugin/gcc/attributes.cc \
	plugin/gcc/builder.cc \
	plugin/gcc/builder.h \
	plugin/gcc/call_graph.cc \
	plugin/gcc/compat.h \
	plugin/gcc/effects.cc \
	plugin/gcc/failure.cc \
	plugin/gcc/formats.cc \
	plugin/gcc/frame_warnings.cc \
	plugin/gcc/inlining.cc \
	plugin/gcc/library.cc \
	plugin/gcc/lower.cc \
	plugin/gcc/lower_call.cc \
	plugin/gcc/lowering.h \
	plugin/gcc/names.cc \
	plugin/gcc/numbers.cc \
	plugin/gcc/numbers.h \
	plugin/gcc/partial.cc \
	plugin/gcc/passes.cc \
	plugin/gcc/passes.h \
	plugin/gcc/plugin.cc \
	plugin/gcc/program.cc \
	plugin/gcc/program.h \
	plugin/gcc/remarks.cc \
	plugin/gcc/request.cc \
	plugin/gcc/request.h \
	plugin/gcc/rewrite.cc \
	plugin/gcc/routines.cc \
	plugin/gcc/routines.h \
	plugin/gcc/scalars.cc \
	plugin/gcc/selects.cc \
	plugin/gcc/stand_down.cc \
	plugin/gcc/statements.h \
	plugin/gcc/steps.cc \
	plugin/gcc/steps.h \
	plugin/gcc/storage.cc \
	plugin/gcc/storage.h \
	plugin/gcc/types.cc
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
