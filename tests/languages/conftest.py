import shutil

import pytest
from babel.messages.pofile import write_po

from kmeans_clips.languages import FOLDER, catalogues
from kmeans_clips.languages.po_file import forms, messages_of


@pytest.fixture(scope="session")
def marked_spanish(tmp_path_factory):
    """An es.po in which each translation is the English between « and »."""
    catalog, path = catalogues.our_catalogue("es"), tmp_path_factory.mktemp("ours") / "es.po"
    for message in messages_of(catalog):
        marked = tuple(f"«{text}»" for text in forms(message.id))
        message.string, message.flags = marked if message.pluralizable else marked[0], set()
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    with path.open("wb") as file:
        write_po(file, catalog, width=0, include_lineno=False)
    return path


@pytest.fixture
def ours(marked_spanish, tmp_path, monkeypatch):
    """That file in place of our own, so that a test neither relies on its words nor harms it."""
    (folder := tmp_path / "ours").mkdir()
    shutil.copy(FOLDER / "fr.po", folder)
    monkeypatch.setattr(catalogues, "FOLDER", folder)
    return shutil.copy(marked_spanish, folder / "es.po")
