"""A time among words that add nothing to it: "yeah, tomorrow's fine", "hmm, could we say 4"."""

from functools import reduce

from kreo.language.rules import phrase
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import When, any_when, combine

#: These show that a time is offered in place of another.
CORRECTING = word_set(
    "no nope nah actually sorry oops wait instead rather better meant mean make change move switch "
    "should wrong prefer not said supposed lets correction"
)
_PADDING = CORRECTING | word_set(
    "i id im ill we it its that thats this is be would will can could you please do say go with "
    "for to at on the a like about around maybe probably perhaps think guess suppose reckon yeah "
    "yes ok okay fine good great best works work suits me then just well oh hmm so how what set "
    "put want need have been was try remind sounds ideally if possible ish time day hang let us "
    "see know though thanks right definitely of than from and but later on"
)
_REJECTING = word_set("not of than from")
#: A question, or a "one" that points: "what's 8 times 7", "I meant this one".
_NO_TIME = phrase("what[s]|how").not_before(phrase("about")) | phrase("(this|that|the) one")
_MOST_WORDS = 14


def read_padded_time(sentence: Sentence) -> When | None:
    """None if any word might be about something else. "Not at 3" names only the old time."""
    if len(sentence) > _MOST_WORDS:
        return None
    plain = sentence.reword(
        {
            at: word[:-1]
            for at, word in enumerate(sentence.words)
            if sentence.is_possessive(at) and word not in _PADDING
        }
    )
    if _NO_TIME.search(sentence):
        return None
    found = list(any_when.find_all(plain))
    rest = plain.without((one.start, one.end) for one in found)
    wanted = [one.value for one in found if plain.word(one.start - 1) not in _REJECTING]
    denied = "not" in rest.words and len(wanted) == len(found)
    if not wanted or denied or not _PADDING.issuperset(rest.words):
        return None
    return reduce(combine, wanted)
