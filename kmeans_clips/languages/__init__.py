"""The languages in which students can be taught: ours, or a lecturer's own `.po` file."""

from pathlib import Path

FOLDER = Path(__file__).parent
OURS = ("es", "fr")


def is_po_file(choice: str | Path) -> bool:
    return str(choice).lower().endswith(".po")
