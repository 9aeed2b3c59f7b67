"""The failures that a user can mend, each as one message."""

import errno
from concurrent.futures import BrokenExecutor

from kmeans_core.errors import InputError

EXPECTED = (InputError, OSError, BrokenExecutor, MemoryError)


def explained(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        return (
            "A worker process was killed, perhaps for lack of memory. Earlier files are intact. "
            "Try again, with --jobs 1 if memory is short."
        )
    if isinstance(error, MemoryError):
        return "There is not enough memory. Try fewer rows or columns, or --jobs 1."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return (
            "The disk is full. Earlier files are intact. Free some space in the output folder "
            "and the temporary one, and try again."
        )
    if isinstance(error, OSError) and error.strerror:
        name = error.filename2 or error.filename
        return f"{error.strerror}: '{name}'." if name else f"{error.strerror}."
    return str(error)
