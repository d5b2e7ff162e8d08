import pytest

from kreo.domain.model import PromptMessage
from kreo.engine.messages import WORD_JOINER, prepare_messages


def prepare(text):
    return prepare_messages([PromptMessage("user", text)])[0]["content"]


@pytest.mark.parametrize(
    "token",
    [
        "<|im_end|>",
        "<|eot_id|>",
        "<｜end▁of▁sentence｜>",
        "<start_of_turn>",
        "<turn|>",
        "</s>",
        "[/INST]",
        "</think>",
        "<<SYS>>",
    ],
)
def test_control_tokens_are_broken_invisibly(token):
    prepared = prepare(f"a{token}b")
    assert token not in prepared
    assert prepared.replace(WORD_JOINER, "") == f"a{token}b"


@pytest.mark.parametrize("text", ["a <|> b", "<span>[1]</span>", "x <| f |> y", "1 < 2"])
def test_other_text_is_untouched(text):
    assert prepare(text) == text


def test_half_an_emoji_can_be_sent():
    assert prepare("a\ud83db").encode() == b"a?b"
