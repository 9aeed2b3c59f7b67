"""A voice's files from Hugging Face."""

from contextlib import suppress
from pathlib import Path

from kmeans_core.errors import InputError


def fetched(repository: str, file: str) -> Path:
    """From Hugging Face's cache, and over the network only the first time."""
    from huggingface_hub import hf_hub_download

    with suppress(OSError):
        return Path(hf_hub_download(repository, file, local_files_only=True))
    try:
        return Path(hf_hub_download(repository, file))
    except Exception as error:  # The hub and its HTTP client share no narrower class.
        raise InputError(
            f"Cannot fetch {file} of {repository} from Hugging Face ({type(error).__name__}). "
            "Check the voice's name and the connection, or put its files in a folder and give "
            "that to --voice."
        ) from None
