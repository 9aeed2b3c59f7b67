"""Loading the networks that speak."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from loky import cpu_count

from kmeans_core.errors import InputError

_LOADING = Lock()


def session(model: Path) -> Any:
    """An ONNX Runtime session, which all threads share."""
    with _LOADING, reading(model):
        return _loaded(model, model.stat().st_mtime_ns)


@contextmanager
def reading(file: Path) -> Iterator[None]:
    """Blames the file for whatever goes wrong."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"Cannot read the voice's file '{file}': {error.strerror}.") from None
    except Exception as error:  # ONNX Runtime's errors share no narrower class.
        # Hugging Face's cache holds links, and would link to the same damaged file again.
        raise InputError(
            f"The voice's file '{file.resolve()}' is damaged or of another kind "
            f"({type(error).__name__}). Delete it and fetch it again."
        ) from None


@lru_cache(maxsize=2)
def _loaded(model: Path, modified: int) -> Any:
    """`modified` makes it load again when the file has changed."""
    import onnxruntime  # type: ignore[import-untyped]

    # By default it holds on to memory, spins on cores that the workers need, counts cores that
    # a container may not use, and prints each error as well as raising it.
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.intra_op_num_threads = cpu_count()
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
