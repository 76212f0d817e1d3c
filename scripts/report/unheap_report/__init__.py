# SPDX-License-Identifier: GPL-3.0-or-later
"""unheap-report: joins the remarks recorded in a program with the profiles of its runs.

elf, remarks and profile read; sites joins; views selects; budget judges; text, document, sarif and page write.
"""
