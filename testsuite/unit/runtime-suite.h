/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs a table of CUnit tests, and ends with the line that `make check` adds up. */
#ifndef UNHEAP_RUNTIME_SUITE_H
#define UNHEAP_RUNTIME_SUITE_H

#include <CUnit/Basic.h>
#include <stdio.h>

#define TEST(function) ((CU_TestInfo){#function, function})

static inline int run_tests(const char *name, CU_SetUpFunc set_up, CU_TestInfo *tests)
{
    CU_SuiteInfo suites[] = {{name, NULL, NULL, set_up, NULL, tests}, CU_SUITE_INFO_NULL};
    if (CU_initialize_registry() != CUE_SUCCESS || CU_register_suites(suites) != CUE_SUCCESS)
        return 1;
    CU_basic_run_tests();
    unsigned failed = CU_get_number_of_tests_failed();
    printf("%u passed, %u failed\n", CU_get_number_of_tests_run() - failed, failed);
    CU_cleanup_registry();
    return failed != 0;
}

#endif
