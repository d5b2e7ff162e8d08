import random
import re
from fractions import Fraction

import pytest
from support.kreo import open_kreo

from kreo.config.settings import Settings
from kreo.skills.sums.figures import write_number
from kreo.skills.sums.terms import Number
from kreo.speech.saying import Clauses

BRITISH = """
**£7.05** at 08:00, -2°C, 3.5 km [1] => seven pounds five pence at eight a.m., minus two degrees, \
three point five kilometres
00:00, 12:00, 00:05, 17:30, 9:05, 3:00 => midnight, noon, twelve oh five a.m., five thirty p.m., \
nine oh five, three o'clock
10:30 or 10:30 tonight => ten thirty a.m. or ten thirty tonight
Mon–Fri 9am-5.30pm => Monday to Friday nine a.m. to five thirty p.m.
Sat 6 Mar 2027 14:00–15:00 => Saturday the sixth of March, twenty twenty-seven from two p.m. to \
three p.m.
03/04/2026 => the third of April, twenty twenty-six
2005-12-22 => the twenty-second of December, two thousand and five
3-5 May => the third to the fifth of May
The Sun is 1 km wide => The Sun is one kilometre wide
£1, £0.01, 50p, -£3, €2.50 => one pound, one penny, fifty pence, minus three pounds, two euros \
fifty cents
$1.5bn or £1–2 million => one point five billion dollars or one to two million pounds
£20/month, 30 EUR => twenty pounds per month, thirty euros
.5 mg, 5mg/kg, 250mcg => zero point five milligrams, five milligrams per kilogram, two hundred and \
fifty micrograms
1-2 tablets 3x daily => one to two tablets three times daily
1/2 tsp, 1½ cups, 3/4 => half a teaspoon, one and a half cups, three quarters
20 km/h, 1 mph, 20 m², 40% => twenty kilometres per hour, one mile per hour, twenty square metres, \
forty percent
350°F is 177°C => three hundred and fifty degrees Fahrenheit is one hundred and seventy-seven \
degrees Celsius
√2 × -3 = x² => the square root of two times minus three equals x squared
5 * 3, 2^8 => five times three, two to the power of eight
1,000,005 and 1500 calories => one million and five and one thousand five hundred calories
In 1984, the 1990s, the 80s => In nineteen eighty-four, the nineteen nineties, the eighties
Wait 30s or 1h30m => Wait thirty seconds or one hour thirty minutes
the 21st, 12th and 40th => the twenty-first, twelfth and fortieth
Call 999 or 020 7946 0958 => Call nine nine nine or zero two zero, seven nine four six, zero nine \
five eight
Dr. Lee, e.g. on St. John St => Doctor Lee, for example on Saint John Street
1,5 mg for 3 - 5 days => one point five milligrams for three to five days
In 2020 prices rose => In twenty twenty prices rose
vitamin B12 & iron => vitamin B twelve and iron
"""
AMERICAN = """
03/04/2026 => March fourth, twenty twenty-six
Mon, Mar 1, 2027 8:00 am => Monday, March first, twenty twenty-seven at eight a.m.
10:30 or 3:36\u202fPM => ten thirty or three thirty-six p.m.
$105.20 => one hundred five dollars and twenty cents
52°F, 2 L => fifty-two degrees, two liters
11°C => eleven degrees Celsius
"""
UNSPOKEN = [
    (
        "See [the BBC. Now](https://bbc.co.uk/a_(b)) today https://x.org/1.",
        "See the BBC. Now today",
    ),
    ("Done 👍🏽❤️ [[h@l oU. x]] now [1][2, 3].", "Done now"),
    ("<think>First. Then 2.</think>Yes", "Yes"),
    ("## Run\n```py\nx = 1\n```\n- [x] `kreo setup` `f(x)`\n---", "Run. kreo setup"),
    ("| a | b |\n|---|---|\n| *c* | __d__ |", "a, b. c, d"),
    ("Two:\n\n1. milk\n2. eggs", "Two: one: milk. two: eggs"),
    ("![a cat](cat.png) <br> ***\n```\nnever closed", ""),
]


def clauses_of(*deltas, locale="en_GB"):
    clauses = Clauses(Settings(locale=locale, timezone="UTC"))
    return [clause for delta in deltas for clause in clauses.feed(delta)] + clauses.finish()


def cases(table, locale):
    return [(*line.split(" => "), locale) for line in table.strip().splitlines()]


CASES = [*cases(BRITISH, "en_GB"), *cases(AMERICAN, "en_US"), *((*c, "en_GB") for c in UNSPOKEN)]


@pytest.mark.parametrize(("written", "said", "locale"), CASES)
def test_text_is_said_as_a_person_would_even_a_character_at_a_time(written, said, locale):
    def without_pauses(text):
        return text.replace(",", "").rstrip(".")

    assert without_pauses(" ".join(clauses_of(*written, locale=locale))) == without_pauses(said)


@pytest.mark.parametrize(
    ("begun", "first"),
    [
        ("Yes, ", "Yes,"),
        ("No. ", "No."),
        ("Reminder set: ", "Reminder set:"),
        ("The capital of France is ", "The capital of France,"),
        ("If a<b then, ", "If a b then,"),
        ("It costs £7.", None),
        ("Ask Dr. ", None),
        ("1. ", None),
    ],
)
def test_the_first_clause_comes_at_the_first_break_and_never_inside_a_figure(begun, first):
    assert Clauses(Settings()).feed(begun) == ([first] if first else [])


@pytest.mark.parametrize("locale", ["en_IN", "de_DE", "fr_FR", "de_CH"])
def test_a_sum_is_said_the_same_whatever_marks_its_locale_writes(locale):
    for value, words in (
        (Fraction(1234567125, 1000), "five hundred and sixty-seven point one two five."),
        (Fraction(5000), "five thousand."),
    ):
        written = write_number(Number(value), locale)
        assert " ".join(clauses_of(f"{written}.", locale=locale)).endswith(words)


def test_text_without_a_break_is_still_said_in_parts():
    for text in ("round " * 300, "[" + "round " * 300, "x" * 3000):
        assert max(map(len, clauses_of(text))) <= 601


def test_any_text_cut_anywhere_gives_the_same_clauses_and_only_words():
    chance = random.Random(7)
    pieces = [piece for written, *_ in CASES for piece in written.split(" ")]
    pieces += [*"[]()`*\n.,:-/٣²", "9" * 50, "0/0", "99/99/99", "25:61"]
    for _ in range(300):
        text = "".join(piece + chance.choice(["", " ", " "]) for piece in chance.sample(pieces, 12))
        cuts = sorted(chance.choices(range(len(text)), k=8))
        whole = clauses_of(text)
        parts = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        assert clauses_of(*parts) == whole, text
        assert not re.search(r"[\d\[\]*`£$°%/#<>_]", "".join(whole)), text


async def test_kreos_own_replies_are_said_in_words(tmp_path):
    expected = {
        "remind me every day at 8:05am to take 2.5 mg": "two point five milligrams",
        "what's on tomorrow": "tomorrow at eight oh five a.m.",
        "set a timer for 90 seconds": "one minute thirty seconds",
        "what is 15% of £47": "seven pounds five pence",
        "350 F in C": "degrees Celsius",
    }
    async with open_kreo(tmp_path) as kreo:
        for request, words in expected.items():
            assert words in " ".join(clauses_of((await kreo.say(request)).text))
