"""Loading the networks that speak."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from loky import cpu_count

from kmeans_core.errors import InputError

_LOADING = Lock()


class Network:
    """An ONNX Runtime session that any thread may run."""

    def __init__(self, model: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]

        # By default it spins on cores that the workers need, counts cores that a container may
        # not use, and prints each error as well as raising it.
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.intra_op_num_threads = cpu_count()
        options.log_severity_level = 4
        # Memory is reused within a sentence, which is quicker, and given back after it.
        options.enable_mem_pattern = False
        self._each_run = onnxruntime.RunOptions()
        self._each_run.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self._each_run.log_severity_level = 4
        self._model = model
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def run(self, outputs: None, inputs: Mapping[str, object]) -> Any:
        """As a session's own method, since Piper calls it."""
        with reading(self._model):
            return self._session.run(outputs, inputs, self._each_run)


def network(model: Path) -> Network:
    """Loaded once, however many threads ask."""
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
def _loaded(model: Path, modified: int) -> Network:
    """`modified` makes it load again when the file has changed."""
    return Network(model)
