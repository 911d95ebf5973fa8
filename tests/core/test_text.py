import errno
import pickle
import string

import pytest

from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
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
    put = [Translator("en")("grodby.do.assign", first="A", second=card) for card in ("1", "8", "11")]
    assert put == ["Put a 1 in army A", "Put an 8 in army A", "Put an 11 in army A"]
    assert say("notation.unknown_word", word="x", known=["A", "B", "C"]).endswith("A, B eller C.")


def test_an_error_is_english_as_text_and_danish_to_a_danish_translator_even_after_pickling():
    with pytest.raises(InvalidData) as caught:
        checks.whole("mange", checks.part("markers", "`gustav`"), most=9)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "`markers` in `gustav` must be a whole number from 0 to 9, but found 'mange'."
    danish = "`markers` i `gustav` skal være et helt tal fra 0 til 9, men der står 'mange'."
    assert Translator("da")(error) == danish
    assert Translator("da")("bad.within", where="a.toml", reason=error) == f"a.toml: {danish}"
    assert Translator("da")(OSError(errno.ENOSPC, "No space left on device")) == "disken er fuld"
