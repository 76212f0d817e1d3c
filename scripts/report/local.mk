## unheap-report. The command is a launcher, made twice: for the source tree, and for the installed files.

dist_pkgdata_DATA = scripts/unheap-report
reportdir = $(pkgdatadir)/report/unheap_report
dist_report_DATA = \
	scripts/report/unheap_report/__init__.py \
	scripts/report/unheap_report/budget.py \
	scripts/report/unheap_report/causes.py \
	scripts/report/unheap_report/cli.py \
	scripts/report/unheap_report/debug_files.py \
	scripts/report/unheap_report/document.py \
	scripts/report/unheap_report/elf.py \
	scripts/report/unheap_report/errors.py \
	scripts/report/unheap_report/explain.py \
	scripts/report/unheap_report/options.py \
	scripts/report/unheap_report/page-data.js \
	scripts/report/unheap_report/page-links.js \
	scripts/report/unheap_report/page-overview.js \
	scripts/report/unheap_report/page-source.js \
	scripts/report/unheap_report/page-table.js \
	scripts/report/unheap_report/page.css \
	scripts/report/unheap_report/page.html \
	scripts/report/unheap_report/page.py \
	scripts/report/unheap_report/profile.py \
	scripts/report/unheap_report/remarks.py \
	scripts/report/unheap_report/room.py \
	scripts/report/unheap_report/sarif.py \
	scripts/report/unheap_report/sites.py \
	scripts/report/unheap_report/sources.py \
	scripts/report/unheap_report/stripping.py \
	scripts/report/unheap_report/text.py \
	scripts/report/unheap_report/views.py
dist_man_MANS += scripts/report/unheap-report.1

noinst_SCRIPTS += unheap-report
bin_SCRIPTS += installed/unheap-report
CLEANFILES += unheap-report installed/unheap-report
fill_in_launcher = $(SHELL) $(srcdir)/scripts/fill-in <$(srcdir)/scripts/report/launcher.in \
	VERSION=$(VERSION) PYTHON="$(PYTHON)"

unheap-report: scripts/report/launcher.in Makefile
	$(AM_V_GEN)$(fill_in_launcher) scripts="$(abs_srcdir)/scripts" >$@.new && chmod +x $@.new && mv $@.new $@

installed/unheap-report: scripts/report/launcher.in installed/folders Makefile
	$(AM_V_GEN)$(fill_in_launcher) scripts="$(pkgdatadir)" >$@.new && mv $@.new $@

SUITES += testsuite/report/run
EXTRA_DIST += scripts/report/compare_with_dhat.py scripts/report/launcher.in testsuite/report
