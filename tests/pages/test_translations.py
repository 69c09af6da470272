"""Every sentence that the server can show has its Italian."""

import re
from io import BytesIO

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po
from django.utils import translation
from django.utils.translation.template import templatize

from tests.playing import Visitor
from tests.server import ROOT

KEYWORDS = {"_": None, "gettext": None, "gettext_noop": None, "ngettext": (1, 2)}
KEYWORDS["pgettext"] = ((1, "c"), 2)
BLANKS = re.compile(r"%\(\w+\)[sd]|</?\w+")


def in_source():
    for package in ("accounts", "games", "spider_site"):
        for file in sorted((ROOT / package).rglob("*")):
            if file.suffix == ".py":
                code = file.read_text()
            elif file.suffix == ".html":
                calls = re.sub(r"^[ \t]+", "", templatize(file.read_text()), flags=re.MULTILINE)
                code = calls.replace("gettext(u", "gettext(").replace(", u'", ", '")
            else:
                continue
            for _, message, _, context in extract("python", BytesIO(code.encode()), KEYWORDS):
                yield context, message


def in_catalogues():
    for file in sorted((ROOT / "spider_site/locale/it/LC_MESSAGES").glob("*.po")):
        with file.open("rb") as text:
            yield from (message for message in read_po(text) if message.id)


def key(message):
    return message.context, message.id


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_no_sentence_lacks_its_translation_and_none_is_left_over():
    translated = {key(m) for m in in_catalogues() if all(forms(m.string)) and not m.fuzzy}
    wanted = set(in_source())
    assert len(wanted) > 200
    assert wanted - translated == set()
    assert translated - wanted == set()


def test_a_sentence_has_one_translation_with_the_same_blanks():
    seen = {}
    for message in in_catalogues():
        assert seen.setdefault(key(message), message.string) == message.string
        for english, italian in zip(forms(message.id), forms(message.string), strict=True):
            assert sorted(BLANKS.findall(english)) == sorted(BLANKS.findall(italian)), english


def test_what_django_shows_is_what_the_catalogues_say():
    with translation.override("it"):
        for message in in_catalogues():
            if message.pluralizable:
                shown = tuple(translation.ngettext(*message.id, count) for count in (1, 2))
            elif message.context:
                shown = translation.pgettext(*key(message))
            else:
                shown = translation.gettext(message.id)
            assert shown == message.string


@pytest.mark.django_db
def test_the_browser_chooses_the_language_and_the_player_can_switch():
    visitor = Visitor(headers={"Accept-Language": "it-IT,it;q=0.9"})
    assert '<html lang="it"' in visitor.get("/").text
    assert "Classifica" in visitor.get("/").text
    assert "104 carte" in visitor.send("/api/games", {"deal": "AS"}).json()["message"]
    visitor.ok("/api/me/language", {"language": "en"})
    assert "Leaderboard" in visitor.get("/").text
