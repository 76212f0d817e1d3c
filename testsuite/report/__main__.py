# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the tests, and ends with the line that `make check` adds up."""
import sys
import unittest

result = unittest.main(module=None, exit=False).result
for test, reason in result.skipped:
    print(f"UNSUPPORTED: {test}: {reason}")
failed = len(result.failures) + len(result.errors)
print(f"{max(result.testsRun - failed - len(result.skipped), 0)} passed, {failed} failed")
sys.exit(failed > 0)
