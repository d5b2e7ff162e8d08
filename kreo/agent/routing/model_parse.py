"""The last reader of a message: the model chooses among a few skills, and may only quote."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from kreo.agent.routing.details import list_details, read_details
from kreo.agent.routing.router import changes_things
from kreo.domain.errors import ModelError
from kreo.domain.model import LanguageModel, ModelCall, ModelRequest, PromptMessage
from kreo.domain.outcomes import CHAT, UNSURE, Request
from kreo.language.tokens import Sentence
from kreo.skills.declaration import Skill

_MOST_TOKENS = 160
#: A true quote of only a part of these would give a wrong time or a wrong answer.
_PYTHONS_OWN = frozenset({"when", "length", "question", "about", "kind"})
_INSTRUCTION = (
    "Decide what the user's message asks of an assistant, and answer with one JSON object: "
    '{"intent": ..., "arguments": {...}}. Copy each argument word for word from the message, or '
    "leave it empty. Never work out a date or a sum. The intents are:"
)
_CHAT_LINE = f"- {CHAT}: Anything else, and any talk about an action that doesn't ask for it."


class _Answer(BaseModel):
    intent: str
    arguments: dict[str, Any] = {}


async def ask_model(
    model: LanguageModel,
    sentence: Sentence,
    candidates: Sequence[Skill[Any]],
    on_call: Callable[[ModelCall], None] | None,
) -> Request:
    """A guessed request, or `CHAT`; or `UNSURE` when the model gives no usable answer."""
    messages = [
        PromptMessage("system", _instruct(candidates)),
        PromptMessage("user", sentence.text),
    ]
    request = ModelRequest(messages, _MOST_TOKENS, schema=build_schema(candidates), temperature=0)
    try:
        completion = await model.complete(request, on_call=on_call)
        answer = _Answer.model_validate_json(completion.text)
    except (ModelError, ValidationError):
        return Request(intent=UNSURE)
    skill = next((skill for skill in candidates if skill.intent == answer.intent), None)
    if skill is None:
        # If a change was in question, the reply has to say that none was made.
        is_chat = answer.intent == CHAT and not changes_things(candidates[0])
        return Request(intent=CHAT if is_chat else UNSURE)
    own = read_details(skill, sentence)
    quoted = _keep_quotes(skill, answer.arguments, sentence)
    arguments = own | quoted | {name: own[name] for name in _PYTHONS_OWN & own.keys()}
    return Request(intent=skill.intent, arguments=arguments, guessed=True)


def build_schema(skills: Sequence[Skill[Any]]) -> dict[str, Any]:
    choices = [
        _object(intent={"const": skill.intent}, arguments=_object(**_list_quotable(skill)))
        for skill in skills
    ]
    return {"anyOf": [_object(intent={"const": CHAT}), *choices]}


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _list_quotable(skill: Skill[Any]) -> dict[str, dict[str, Any]]:
    """A choice among fixed values can't be checked against the message, so it isn't offered."""
    return {
        name: {"type": "string", "description": field.get("description", "")}
        for name, field in list_details(skill).items()
        if field.get("type") == "string" and "enum" not in field
    }


def _instruct(skills: Sequence[Skill[Any]]) -> str:
    """The server holds the model to the schema, but doesn't show it to the model."""
    lines = [_INSTRUCTION]
    for skill in skills:
        arguments = {name: field["description"] for name, field in _list_quotable(skill).items()}
        lines.append(
            f'- {skill.intent}: {skill.summary} For example, "{skill.examples[0]}". '
            f"Arguments: {json.dumps(arguments)}"
        )
    return "\n".join([*lines, _CHAT_LINE])


def _keep_quotes(skill: Skill[Any], proposed: dict[str, Any], sentence: Sentence) -> dict[str, str]:
    quotes = {
        name: find_quote(value, sentence)
        for name in _list_quotable(skill)
        if isinstance(value := proposed.get(name), str)
    }
    # A small model often copies the whole message, which picks nothing out.
    return {name: quote for name, quote in quotes.items() if quote not in ("", sentence.quote())}


def find_quote(proposed: str, sentence: Sentence) -> str:
    """The user's own spelling of these whole words in a row, or "" if they never said them."""
    wanted = Sentence(proposed).words
    for said in (sentence, Sentence(sentence.text)):
        for start in range(len(said) - len(wanted) + 1):
            if said.words[start : start + len(wanted)] == wanted:
                return said.quote(start, start + len(wanted))
    return ""
