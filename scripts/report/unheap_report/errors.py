# SPDX-License-Identifier: GPL-3.0-or-later
"""The one exception that bad input raises."""


class InputError(Exception):
    """Its text names the cause; the caller that knows the file puts its name in front."""

    def in_file(self, name: str) -> "InputError":
        return InputError(f"{name}: {self}")
