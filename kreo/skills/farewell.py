"""Thanks and goodbyes, which need no model."""

from pydantic import Field

from kreo.domain.outcomes import Outcome, Say
from kreo.language.rules import either, phrase, repeated
from kreo.language.tokens import Sentence
from kreo.skills.declaration import Arguments, Context, Skill


class Parting(Arguments):
    words: str = Field(default="", description="The user's own words.")


_thanks = phrase(
    "[many|big] (thanks|thank (you|u)|thx|ty|cheers|ta)"
    " [a (lot|bunch|million)|(very|so) much|again]"
    " [for (that|(the|your|all [the|your]) help|helping|everything|the reminder)]",
    "much appreciated|[i] appreciate (it|that)|nice one",
)
_night = phrase("good night|goodnight|night [night]|nighty night|i'm (off|going) to bed")
_goodbye = phrase(
    "bye [bye]|goodbye|good bye|cheerio|farewell|cya|ttyl|take care|signing off|laters",
    "(see|catch) (you|ya|u) [later|soon|tomorrow|around]"
    "|(talk|speak) [to you] (later|soon|tomorrow)",
    "that's (all|everything)|that'll be all|i'm off|[i] (gotta|have to|must) (go|run|dash)",
    "have a (good|nice|great) (day|one|evening)"
    "|[it was] (nice|good) (talking|chatting) [(to|with) you]",
)
_courtesy = either(_thanks, _night, _goodbye)
_padding = phrase("kreo|mate|then|for now|for today|now|great|perfect|lovely|brilliant|and")
_parting = repeated(either(_courtesy, _padding)).map_span(
    lambda _, span: Parting(words=span.text) if _courtesy.search(span.sentence) else None
)


def _handle(parting: Parting, _: Context) -> Outcome:
    sentence = Sentence(parting.words)
    if _night.search(sentence):
        return Say(text="Good night.")
    if _thanks.search(sentence) and not _goodbye.search(sentence):
        return Say(text="You're welcome.")
    return Say(text="Bye for now.")


FAREWELL = Skill(
    intent="farewell",
    summary="Answer thanks or a goodbye.",
    arguments=Parting,
    examples=(
        "bye for now",
        "goodbye Kreo",
        "see you tomorrow",
        "night night",
        "I'm off to bed",
        "that'll be all",
        "cheers mate",
        "thanks a million",
        "thank you for all your help",
        "catch you later",
        "speak soon",
        "must dash",
        "lovely, thanks, bye",
        "much appreciated",
        "signing off for today",
    ),
    phrases=(_parting,),
    handle=_handle,
)
