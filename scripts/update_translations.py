"""Bring our .po files into line with the source: python scripts/update_translations.py

Messages that are gone are dropped. New and changed ones are left empty, and counted.
"""

from babel.messages import Catalog
from babel.messages.pofile import write_po

from kmeans_clips.languages import FOLDER, OURS
from kmeans_clips.languages.catalogues import our_catalogue
from kmeans_clips.languages.extraction import messages_in_source
from kmeans_clips.languages.po_file import is_translated, messages_of


def main() -> None:
    source = messages_in_source()
    for language in OURS:
        catalog: Catalog = our_catalogue(language)
        catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalog:
            message.flags -= {"python-format", "python-brace-format"}
        with (FOLDER / f"{language}.po").open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
        left = sum(not is_translated(message) for message in messages_of(catalog))
        print(f"{language}: {left} to translate")


if __name__ == "__main__":
    main()
