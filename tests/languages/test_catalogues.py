"""When one of these fails, run `manage.py makemessages` and translate what is new: docs/translating.md."""

import gettext
import re
import shutil
from contextlib import chdir
from inspect import signature

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.urls import get_resolver

from rules.refusal import Refusal
from vtt.core.management.commands.makemessages import KEYWORDS, SOURCES

[LOCALES] = settings.LOCALE_PATHS
TRANSLATIONS = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
# Python's placeholders, the scripts' own, tags, and any stray percent sign.
MARKS = re.compile(r"%\(\w+\)[a-z]|%.?|\{\w+\}|</?[a-z][^>]*>")


@pytest.fixture(scope="module")
def remade(tmp_path_factory):
    """The Russian catalogue, after `makemessages` has run in a copy of the source."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in SOURCES:
        shutil.copytree(
            settings.ASSETS / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc", "*.mo")
        )
    with chdir(copy), override_settings(LOCALE_PATHS=[copy / "vtt/locale"]):
        call_command("makemessages", verbosity=0)
    return copy / "vtt/locale/ru/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def marked(remade):
    return {key(entry) for entry in polib.pofile(remade)}


@pytest.fixture(scope="module", params=TRANSLATIONS)
def catalogue(request):
    return polib.pofile(LOCALES / request.param / "LC_MESSAGES/django.po")


def key(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms(entry):
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def test_every_string_is_translated_and_none_is_left_over(catalogue, marked):
    assert sorted(marked - {key(entry) for entry in catalogue.translated_entries()}) == []
    assert sorted({key(entry) for entry in catalogue} - marked) == []


def test_the_command_compiles_and_keeps_no_line_numbers_or_guesses(remade):
    entries = polib.pofile(remade)
    assert len(polib.mofile(remade.with_suffix(".mo"))) == len(entries.translated_entries()) > 1000
    assert entries.fuzzy_entries() == entries.obsolete_entries() == []
    assert {line for entry in entries for _, line in entry.occurrences} == {""}


def test_every_kind_of_mark_is_extracted(marked):
    assert {
        ("", "This duel is over.", ""),  # a refusal
        ("", "The ) at character %(place)s closes nothing.", ""),  # one of its subclasses
        ("", "throwing stars", ""),  # a term
        ("", "%(n)s scene", "%(n)s scenes"),  # counted, in a template
        ("of a thing", "name", ""),
    } <= marked


def test_every_kind_of_refusal_is_extracted(marked):
    def family(kind):
        return {kind}.union(*map(family, kind.__subclasses__()))

    assert get_resolver().url_patterns  # which imports them all
    for kind in family(Refusal):
        parameters = signature(kind).parameters
        if "message" in parameters:
            assert kind.__name__ in KEYWORDS
        elif not parameters:
            assert ("", kind().message, "") in marked


def test_every_form_keeps_its_placeholders_and_tags(catalogue):
    """The plural's, in every form: Russian's first form is for 21 as well as for 1."""
    changed = [
        form
        for entry in catalogue.translated_entries()
        for form in forms(entry)
        if set(MARKS.findall(form)) != set(MARKS.findall(entry.msgid_plural or entry.msgid))
        # A template doesn't escape its own words, even inside an attribute.
        or form.count('"') > entry.msgid.count('"')
    ]
    assert changed == []


def test_whatever_is_counted_has_every_plural_form(catalogue):
    needed = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert {len(forms(entry)) for entry in catalogue if entry.msgid_plural} == {needed}


def test_the_compiled_catalogue_says_the_same(catalogue):
    compiled = polib.mofile(catalogue.fpath.with_suffix(".mo"))
    assert {key(entry): forms(entry) for entry in compiled} == {
        key(entry): forms(entry) for entry in catalogue.translated_entries()
    }


def test_russian_counts_in_three_ways():
    russian = gettext.translation("django", LOCALES, ["ru"])
    scenes = [russian.ngettext("%(n)s scene", "%(n)s scenes", n) % {"n": n} for n in (1, 2, 5, 11, 21, 112)]
    assert scenes == ["1 сцена", "2 сцены", "5 сцен", "11 сцен", "21 сцена", "112 сцен"]
