import pytest

from kreo.agent.claims import claims_an_action, correct_claims
from kreo.agent.understanding import Understanding
from kreo.domain.outcomes import CHAT, Request


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! I've set a reminder for 4:30.",
        "I’ll remind you at half four.",
        "No problem, I will give you a shout then.",
        "**Reminder set** for 16:30: oven.",
        "Okay. Your oven timer has been set.",
        "I have added milk to your shopping list.",
        "Added milk to your shopping list.",
        "I'm setting an alarm for 7.",
        "Done, I deleted all of your reminders.",
        "You'll get a reminder tomorrow.",
        "I'll let you know at 4:30.",
    ],
)
def test_claims_are_noticed(reply):
    assert claims_an_action(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "I can't set a reminder myself.",
        "To set an alarm on an iPhone, open the Clock app.",
        '"I\'ll remind you," said the fox.',
        "```js\n// I set a timer here\n```",
        "I'll tell you a story.",
        "A timer is set by calling setTimeout.",
        "Here is a list of fruit.",
    ],
)
def test_talk_about_actions_is_left_alone(reply):
    assert correct_claims(reply, maybe_a_request=False) == reply


def test_a_long_reply_keeps_its_substance():
    reply = "Bake it slowly. " * 30 + "I've set a timer for you."
    assert correct_claims(reply, maybe_a_request=False).startswith(f"{reply}\n\nNothing was set")


@pytest.mark.parametrize("answer", ["I'll give you a shout at 4:30!", "Half four it is!"])
async def test_a_request_taken_for_chat_says_that_nothing_was_set(kreo, llama, monkeypatch, answer):
    async def only_chat(*_):
        return [Request(intent=CHAT)]

    monkeypatch.setattr(Understanding, "read", only_chat)
    llama.script(answer)
    reply = await kreo.say("give me a shout about the oven at half four")
    assert "Nothing was set" in reply.text
    assert "shout" not in reply.text


@pytest.mark.parametrize(
    "text", ["tell me a story", "tell me what people did at 5pm in 1900", "I left at 3pm"]
)
async def test_ordinary_chat_gets_no_correction(kreo, llama, text):
    llama.behave(default_text="Well, well.")
    assert (await kreo.say(text)).text == "Well, well."
