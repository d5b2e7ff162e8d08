"""Tokens, templates, numbers, typos and spoken habits."""

from fractions import Fraction

import pytest

from kreo.language.numbers import integer, number, ordinal
from kreo.language.rules import phrase
from kreo.language.speech import tidy
from kreo.language.spelling import repair
from kreo.language.tokens import Sentence, word_set

KEYWORDS = word_set("remind tomorrow thirty bother waking minutes friday from timer")


def test_a_quote_keeps_the_case_and_punctuation_that_matching_ignores():
    sentence = Sentence("Ring Zoë’s vet, at 4 P.M. about £1,200!")
    assert sentence.words == ("ring", "zoës", "vet", "at", "4", "pm", "about", "£", "1200")
    assert sentence.without([(3, 6)]).quote() == "Ring Zoë’s vet about £1,200"


def test_a_template_fills_typed_and_free_slots():
    rule = phrase("what's [the] timer[s] {n} (called|named) {name}", n=integer)
    slots = rule.whole(Sentence("What is timer twenty-two named Big Pot?"))
    assert (slots["n"], slots["name"].text) == (22, "Big Pot")
    assert rule.whole(Sentence("what is timer named Big Pot")) is None


def test_a_broken_template_is_named():
    with pytest.raises(ValueError, match=r"Unbalanced brackets in the template 'set \(a'"):
        phrase("set (a")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("86.40", "86.4"),
        ("1,234,567", "1234567"),
        ("a hundred and five", "105"),
        ("two million three hundred thousand and one", "2300001"),
        ("1.5 million", "1500000"),
        ("nought point oh five", "0.05"),
        ("1 and a 1/2", "3/2"),
        ("2¾", "11/4"),
        ("two thirds", "2/3"),
        ("3 dozen", "36"),
        ("3rd", None),
        ("thousand million hundred", None),
    ],
)
def test_numbers_are_exact(text, expected):
    assert number.whole(Sentence(text)) == (expected and Fraction(expected))


def test_ordinals_in_words_and_digits_agree():
    assert [ordinal.whole(Sentence(text)) for text in ("twenty-first", "21st")] == [21, 21]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("remnid", "remind"),
        ("tomorow", "tomorrow"),
        ("tmrw", "tomorrow"),
        ("fridsay", "friday"),
        ("mintes", "minutes"),
    ],
)
def test_a_slip_is_repaired_but_quoted_as_typed(typed, meant):
    repaired = repair(Sentence(typed), KEYWORDS)
    assert (repaired.words, repaired.quote()) == ((meant,), typed)


@pytest.mark.parametrize("word", ["thirsty", "brother", "walking", "remand", "tiger", "form"])
def test_a_real_word_near_a_keyword_stays(word):
    assert repair(Sentence(word), KEYWORDS).words == (word,)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("um could you please remind me at 5 thanks", "remind me at 5"),
        ("tomorrow at 5 pm no sorry 6", "tomorrow at 6 pm"),
        ("Monday at 3 I mean Tuesday", "Tuesday at 3"),
        ("10 minutes no wait 15", "15 minutes"),
        ("call the vet no sorry the bank", "call the bank"),
        ("tell her I mean it", "tell her I mean it"),
        ("remind me to say thanks", "remind me to say thanks"),
        ("go to the ER", "go to the ER"),
        ("thanks", "thanks"),
    ],
)
def test_speech_is_tidied(said, meant):
    assert tidy(Sentence(said)).quote() == meant
