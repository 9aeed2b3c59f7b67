"""Errors whose message is written for the lecturer."""


class InputError(ValueError):
    """A mistake in the data or the options. The message names the cause and the way out."""


class NothingToShow(InputError):
    """The input is sound, but the clip's lesson does not happen on it."""
