"""The user's own words, made ready to read, and told from words that they only report."""

from functools import cache

from kreo.language.rules import phrase, vocabulary
from kreo.language.speech import tidy
from kreo.language.spelling import repair
from kreo.language.tokens import Sentence

_REPORTING = phrase(
    "said|say[s]|saying|told|tell[s]|asked|ask[s]|asking|wrote|write[s]|type[d]|typing|texted",
    "shouted|yelled|goes|went|was like|read[s]|quote|translate|translation|rewrite|rephrase|spell",
    "proofread|correct|if|unless|whether|suppose|supposing|imagine|pretend|hypothetically|example",
    "in theory|theoretically|summarise|summarize",
    "e g|such as|phrase|sentence|command[s]|word[s]|mean[s]|lyrics|joke|story|poem|ignore|never",
    "how (do|to|can|would)|alexa|siri|google|cortana|whatever you do|don't [ever] do|maybe",
)


#: Taken once, at the first message, when every skill's rules have been built.
_known_words = cache(vocabulary)


def read_words(text: str) -> Sentence:
    """Without fillers, and with typos in Kreo's own words repaired. Quotes stay as typed."""
    return tidy(repair(Sentence(text), _known_words()))


def frames_what_follows(sentence: Sentence) -> bool:
    """Whether the words after these would be reported, quoted or only supposed."""
    quoting = any(mark in sentence.tokens[-1].after for mark in ":\"“'‘«")
    return quoting or _REPORTING.search(sentence) is not None
