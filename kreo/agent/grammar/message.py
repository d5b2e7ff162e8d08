"""From a message to the requests in it."""

from kreo.config.settings import Settings
from kreo.domain.dialogue import Dialogue
from kreo.domain.outcomes import Request
from kreo.language.tokens import Sentence
from kreo.skills.catalogue import SKILLS
from kreo.skills.declaration import Scene
from kreo.store.database import Transaction


def read_requests(
    text: str, dialogue: Dialogue, settings: Settings, transaction: Transaction | None = None
) -> list[Request]:
    scene, sentence = Scene(dialogue, settings, transaction), Sentence(text)
    for skill in SKILLS:
        for rule in skill.phrases:
            for arguments in rule.wholes(sentence):
                if skill.accepts(arguments, scene):
                    return [Request(intent=skill.intent, arguments=arguments.model_dump(mode="json"))]
    for skill in SKILLS:
        if skill.follow_up and (arguments := skill.follow_up(sentence, scene)):
            return [Request(intent=skill.intent, arguments=arguments.model_dump(mode="json"))]
    return []
