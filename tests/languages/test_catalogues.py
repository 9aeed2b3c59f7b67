"""Our translations are complete and up to date."""

from functools import cache

import pytest

from kmeans_clips.languages import OURS
from kmeans_clips.languages.catalogues import our_catalogue
from kmeans_clips.languages.extraction import messages_in_source
from kmeans_clips.languages.placeholders import placeholder_fault
from kmeans_clips.languages.po_file import forms, is_translated, messages_of

HOW = "Run scripts/update_translations.py, and translate what it leaves empty."


def keys(catalog):
    return {(message.context, forms(message.id)) for message in messages_of(catalog)}


in_source = cache(lambda: keys(messages_in_source()))


@pytest.mark.parametrize("language", OURS)
def test_no_message_is_outdated_or_untranslated(language):
    catalog = our_catalogue(language)
    assert keys(catalog) == in_source(), HOW
    assert [each.id for each in messages_of(catalog) if not is_translated(each)] == [], HOW


@pytest.mark.parametrize("language", OURS)
def test_every_translation_can_be_filled_in(language):
    faults = {
        message.id: placeholder_fault(forms(message.id), forms(message.string))
        for message in messages_of(our_catalogue(language))
    }
    assert {english: fault for english, fault in faults.items() if fault} == {}
