# SPDX-License-Identifier: GPL-3.0-or-later
"""The one exception that bad input raises."""
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Its text names the cause; the caller that knows the file puts its name in front."""

    def in_file(self, name: str) -> "InputError":
        return InputError(f"{name}: {self}")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts a file's name in front of what goes wrong while it is read or written."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except InputError as error:
        raise error.in_file(name) from None
