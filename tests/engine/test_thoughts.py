import pytest
from hypothesis import given
from hypothesis import strategies as st

from kreo.engine.thoughts import ThoughtSplitter


@pytest.mark.parametrize(
    ("reply", "reasoning", "text"),
    [
        ("<think>a < b</think>\n\nYes", "a < b", "Yes"),
        ("\n<think></think>Yes", "", "Yes"),
        ("<think>cut off </thi", "cut off </thi", ""),
        ("Write <think>this</think> so", "", "Write <think>this</think> so"),
        ("<thin ice>", "", "<thin ice>"),
        ("<", "", "<"),
    ],
)
@given(cuts=st.sets(st.integers(1, 30)))
def test_the_split_does_not_depend_on_where_chunks_end(reply, reasoning, text, cuts):
    edges = [0, *sorted(cuts), None]
    splitter = ThoughtSplitter()
    deltas = [splitter.feed(reply[edges[i] : edges[i + 1]]) for i in range(len(edges) - 1)]
    deltas.append(splitter.finish())
    assert "".join(delta.reasoning for delta in deltas) == reasoning
    assert "".join(delta.text for delta in deltas) == text
