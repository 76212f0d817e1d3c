## unheap-gcc is made twice: one copy uses the build tree, the other the installed files.

noinst_SCRIPTS += unheap-gcc
bin_SCRIPTS += installed/unheap-gcc unheap-gcc-ar unheap-gcc-ranlib
plugin_DATA = unheap.specs
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = installed/unheap.pc
dist_man_MANS += plugin/driver/unheap-gcc.1

## $(fill_in) NAME=VALUE... copies its input with each @NAME@ replaced.
fill_in = $(SHELL) $(srcdir)/scripts/fill-in GCC_PROGRAM="$(GCC_PROGRAM)" VERSION=$(VERSION)
plugin_checksum = plugin_checksum="`cat $(plugin_PROGRAMS) </dev/null | cksum`"
installed_folders = prefix="$(prefix)" plugindir="$(plugindir)" libdir="$(libdir)" includedir="$(includedir)"

unheap-gcc: plugin/driver/unheap-gcc.in $(plugin_PROGRAMS) unheap.specs Makefile
	$(AM_V_GEN)$(fill_in) $(plugin_checksum) plugindir="$(abs_builddir)" libdir="$(abs_builddir)" \
		includedir="$(abs_srcdir)/runtime" <$(srcdir)/plugin/driver/unheap-gcc.in >$@.new && chmod +x $@.new && mv $@.new $@

installed/unheap-gcc: plugin/driver/unheap-gcc.in $(plugin_PROGRAMS) installed/folders Makefile
	$(AM_V_GEN)$(fill_in) $(plugin_checksum) $(installed_folders) <$(srcdir)/plugin/driver/unheap-gcc.in >$@.new && mv $@.new $@

installed/unheap.pc: plugin/driver/unheap.pc.in installed/folders Makefile
	$(AM_V_GEN)$(fill_in) $(installed_folders) <$(srcdir)/plugin/driver/unheap.pc.in >$@.new && mv $@.new $@

unheap-gcc-ar unheap-gcc-ranlib: plugin/driver/unheap-gcc-tool.in Makefile
	$(AM_V_GEN)$(fill_in) GCC_TOOL_PREFIX="$(GCC_TOOL_PREFIX)" GCC_TOOL_SUFFIX="$(GCC_TOOL_SUFFIX)" \
		tool=$(@:unheap-gcc-%=%) <$(srcdir)/plugin/driver/unheap-gcc-tool.in >$@.new && chmod +x $@.new && mv $@.new $@

## Changes only when the folders do, as in `make install prefix=P`.
installed/folders: FORCE
	@$(MKDIR_P) installed && echo $(installed_folders) | cmp -s - $@ || echo $(installed_folders) >$@

.PHONY: FORCE

unheap.specs: plugin/driver/unheap.specs.in
	$(AM_V_GEN)cat $(srcdir)/plugin/driver/unheap.specs.in >$@

CLEANFILES += unheap-gcc unheap-gcc-ar unheap-gcc-ranlib
CLEANFILES += unheap.specs installed/unheap-gcc installed/unheap.pc installed/folders
EXTRA_DIST += plugin/driver/unheap-gcc.in plugin/driver/unheap-gcc-tool.in plugin/driver/unheap.pc.in \
	plugin/driver/unheap.specs.in
