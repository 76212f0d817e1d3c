/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A program whose summaries and plan have some of everything. */
#ifndef UNHEAP_SAMPLE_PROGRAM_H
#define UNHEAP_SAMPLE_PROGRAM_H

static const char sample_program[] = "body maker\n"
                                     "  %3 = call malloc (size is=32)\n"
                                     "  return %3\n"
                                     "body destroyer %3\n"
                                     "  call free (pointer %3)\n"
                                     "body keeper %3\n"
                                     "  escape %3 cause=GLOBAL name=\"global\"\n"
                                     "body linker %3 %4\n"
                                     "  %5 = copy %4 offset=-8\n"
                                     "  store %3 %5 offset=8../16+8 size=8\n"
                                     "body slotted\n"
                                     "  %3 = call malloc (size is=32)\n"
                                     "  read %3 offset=8..24/8 size=8\n"
                                     "  call free (pointer %3)\n"
                                     "body pooled\n"
                                     "  %3 = call maker ()\n"
                                     "  call destroyer (pointer %3)\n"
                                     "body loser\n"
                                     "  %3 = call malloc (size is=32)\n"
                                     "  %4 = call malloc (size is=1..)\n"
                                     "  call linker (pointer %3, pointer %4)\n"
                                     "  call keeper (pointer %3)\n"
                                     "body huge\n"
                                     "  %3 = call malloc (size is=1000000)\n"
                                     "  return %3\n";

#endif
