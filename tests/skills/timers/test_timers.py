import pytest
from support.kreo import open_kreo

from kreo.skills.timers.lengths import read_seconds
from kreo.tasks.queries import list_tasks


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("1 and a 1/2 hours", 5400),
        ("an hour and twenty", 4800),
        ("about seven", 420),
        ("2:05", 125),
        ("1:15:00", 4500),
        ("2:75", None),
        ("a while", None),
    ],
)
def test_reads_a_length_to_the_second(words, seconds):
    assert read_seconds(words) == seconds


@pytest.mark.parametrize("verb", ["scrap", "cancel", "kill", "stop", "get rid of", "forget"])
async def test_the_verb_wins_over_the_word_timer(tmp_path, verb):
    async with open_kreo(tmp_path) as kreo:
        await kreo.say("set a 20 minute timer and a 5 minute timer")
        await kreo.say(f"{verb} the 20 minute timer")
        left = await kreo.run(list_tasks, kreo.services.configuration.settings)
        assert [timer.length_seconds for timer in left] == [300]
