"""What the words around a phrase say about whether it is a time."""

from kreo.language.tokens import Sentence


def _set_of(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


#: Things that are set for a time: "an alarm for 7", "a daily reminder".
SCHEDULED = _set_of("reminder reminders alarm alarms alert notification")
DETERMINERS = _set_of("the a an my our your his her their that those these good")
#: Words that start a new phrase, so that the word before them describes nothing.
CONNECTIVES = _set_of(
    """to and or but so then that if when because as about at on in for from with without by of
    off up out over until till before after during near outside inside via re is was are be will
    would should can could do does dont i im ive ill id we you it its he she they there this next
    every each please thanks instead too also again though anyway only just not no ok okay rather
    remind set add create make schedule put wake tell ping nudge alert notify let give what whats
    how who where which starting except unless sharp today tomorrow tonight here called named
    saying"""
)
_LEAD_INS = _set_of("me us up please and then but actually no due") | SCHEDULED
_MEASURES = _set_of(
    """% ° percent per degree c f mph kph kg g mg ml km cm mm x k quid point pound dollar euro
    inch people each / + * ^"""
)
_STREETS = _set_of("street st road rd avenue ave lane drive close way place square terrace")


def ends_phrase(sentence: Sentence, end: int) -> bool:
    """Whether the tokens before `end` stand by themselves, rather than describe what follows."""
    return (
        end >= len(sentence)
        or sentence.tokens[end - 1].after not in ("", "-")
        or sentence.words[end] in CONNECTIVES
        or sentence.words[end] in SCHEDULED
    )


def leads_clause(sentence: Sentence, start: int) -> bool:
    """Whether `start` is where a request names its time: first, or after "remind me"."""
    if start == 0 or sentence.words[start - 1] in _LEAD_INS:
        return True
    return sentence.tokens[start - 1].after not in ("", "-")


def counts_something(sentence: Sentence, end: int) -> bool:
    """Whether the number before `end` is a quantity or an address: "at 5%", "at 3 houses"."""
    if ends_phrase(sentence, end):
        return False
    following = sentence.words[end]
    if following in _MEASURES or sentence.word(end + 1) in _STREETS:
        return True
    is_plural = following.endswith("s") and not following.endswith(("ss", "us"))
    return is_plural and not following.endswith(
        ("days", "ends", "ings", "nights", "mas", "tues", "thurs", "weds")
    )
