from contextlib import aclosing

import pytest
from support.kreo import configure
from support.web import article

from kreo.desktop.workers import WorkerError
from kreo.web import reader
from kreo.web.extraction import read_page
from kreo.web.pages import Download
from kreo.web.passages import pick_passages

FRENCH = "Le café coûte 3 € à Besançon, où l’été est très agréable et les fenêtres sont ouvertes."
RUSSIAN = "Выдры живут у рек и озёр, хорошо плавают и питаются в основном рыбой. " * 3
JAPANESE = "カワウソは川や湖の近くに住み、泳ぎが得意で、主に魚を食べます。" * 3


@pytest.mark.parametrize(
    ("text", "encoding", "header", "meta"),
    [
        (FRENCH, "utf-8", "", ""),
        (FRENCH, "utf-16", "", ""),
        (FRENCH, "utf-8-sig", "; charset=iso-8859-1", ""),
        (FRENCH, "cp1252", "; charset=iso-8859-1", ""),
        (FRENCH, "cp1252", "", ""),
        (FRENCH, "utf-8", "; charset=nonsense", ""),
        (RUSSIAN, "koi8-r", "", "<meta charset='koi8-r'>"),
        (RUSSIAN, "cp1251", "", ""),
        (JAPANESE, "cp932", "", ""),
        (JAPANESE, "euc_jp", "", ""),
        (RUSSIAN, "koi8-r", "", ""),
        (JAPANESE, "shift_jis", "; charset=Shift_JIS", ""),
    ],
)
def test_common_encodings_are_read(text, encoding, header, meta):
    page = article("Title", text).replace("<head>", f"<head>{meta}")
    assert read_page(page.encode(encoding), f"text/html{header}") == ("Title", text.strip())


def test_what_the_user_would_not_see_is_left_out():
    page = article("T", FRENCH, "<span style='display: none'>Secret</span><script>code</script>")
    assert read_page(page.encode(), "text/html")[1] == FRENCH


def test_the_best_passage_is_found_deep_in_a_page():
    lines = [f"Chapter {n} tells of the town and the people there. " * 5 for n in range(300)]
    lines[211] = "The ferry sails at noon.[12]"
    picked = pick_passages("\n".join(lines), 'when are "the" ferries sailing?', 1800)
    assert picked[0][1].startswith("The ferry sails at noon. Chapter 212")
    assert 1300 < sum(len(text) for _, text in picked) <= 1800


async def test_a_page_that_takes_too_long_is_killed_and_the_next_is_read(tmp_path, monkeypatch):
    page = Download("https://a.test/", "text/html", article("T", FRENCH).encode(), is_cut=False)
    async with aclosing(reader.Reader(configure(tmp_path).home)) as pages:
        with monkeypatch.context() as hurried, pytest.raises(WorkerError, match="too long"):  # noqa: PT012
            hurried.setattr(reader, "JOB_SECONDS", 0.02)
            await pages.read(page, "", 1800)
        assert (await pages.read(page, "", 1800)).passages == [(0, FRENCH)]
