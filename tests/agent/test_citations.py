import pytest

from kreo.agent.citations import add_citations, drop_links, find_stray_figures, keep_citations


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Yes [1][2]. No [3]. Never [0].", "Yes [1][2]. No. Never."),
        ("Yes [1-9] and [2, 5]", "Yes [1][2] and [2]"),
        ("Yes [Source 2] (source 1) 【7】 [^1]", "Yes [2] [1] [1]"),
        ("Use `a[5]` (5 times)", "Use `a[5]` (5 times)"),
    ],
)
def test_citations_point_only_at_sources(written, kept):
    assert keep_citations(written, 2) == kept


def test_a_second_answer_in_a_turn_numbers_on():
    assert keep_citations("Yes [1] [3]", 2, offset=3) == "Yes [4]"


def test_only_addresses_from_the_pages_stay():
    written = (
        "See [this](https://e.test/?a) [1](x) https://e.test/ or https://a.test/.\nSources:\nMe"
    )
    assert drop_links(written, "at https://a.test/") == "See this [1] or https://a.test/."


def test_an_uncited_sentence_gets_the_page_that_it_came_from():
    pages = ["Moles dig long tunnels.", "Otters eat river fish and crabs."]
    assert add_citations("Otters eat crabs. Badgers love opera music.", pages) == (
        "Otters eat crabs. [2] Badgers love opera music."
    )


def test_figures_that_the_pages_lack_are_found():
    assert find_stray_figures("1. It cost 1200.50 in 2019 [3], up 7%", "£1,200.5, 2019") == ["7"]
