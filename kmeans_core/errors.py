"""Errors whose message is written for the lecturer.

The core names a setting in backticks, as `k` or `start`, and leaves its spelling to the caller.
"""


class InputError(ValueError):
    """A mistake in the data or the options. The message names the cause and the way out."""


class NothingToShow(InputError):
    """The input is sound, but the clip's lesson does not happen on it."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """1 round, 1,200 rounds. For messages to the lecturer, which are in English."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
