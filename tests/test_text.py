import string

import pytest

from grodby_nb.core.text import LANGUAGES, Message, Translator, catalogue


def facts_in(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_every_text_is_translated_with_the_same_facts(language):
    english, other = catalogue("en"), catalogue(language)
    assert english.keys() == other.keys()
    assert [key for key in english if facts_in(english[key]) != facts_in(other[key])] == []


def test_lists_plurals_and_names_are_put_into_words():
    say = Translator("da", seats={"gustav": "Åse", "stella": "{Bo}"})
    assert say(Message("grodby.log.won", seats=["gustav", "stella"], count=2)) == "Åse og {Bo} vinder!"
    assert say("grodby.points.red", count=1) == "1 rødt"
    assert say("notation.unknown_word", word="x", known=["A", "B", "C"]).endswith("A, B eller C.")
