from datetime import UTC, datetime

import pytest
from support.open_meteo import RAIN, SNOW

#: Messages, then the whole of the last answer.
ANSWERS = """
do I need an umbrella => London, for the rest of today: rain is likely from 14:00 to 17:00 \
(up to 80% chance, 4 mm). Take an umbrella.
should I take a brolly tomorrow => London, tomorrow: no rain is expected. \
You shouldn't need an umbrella.
is it raining => London, now: it's dry. Rain is expected from 14:00.
will it rain at 2 => London, today at 14:00: rain is likely (80% chance, 2 mm).
will it rain at 5 => London, today at 17:00: no rain is expected.
will it rain at 8am => London, tomorrow at 08:00: no rain is expected.
will it stay dry on Friday => London, on Friday 12 March: rain is possible from 09:00 to 10:00 \
(up to 35% chance).
when will the rain stop => London, for the rest of today: rain is expected from 14:00. \
It should stop around 17:00.
when will it snow => London, in the next 7 days: snow is expected on Saturday (5 cm).
will it snow tomorrow => London, tomorrow: no snow is expected.
any frost on Friday night => London, on the night of Friday 12 March: frost is likely \
from 05:00 on Saturday, with a low of -2°C around 05:00 on Saturday. Watch for ice.
is there any frost due tonight => London, tonight: no frost is expected, \
with a low of 6°C around 03:00 tomorrow.
what's today's high => London, today: a high of 14°C around 15:00.
what's the low today => London, today: a low of 6°C around 03:00.
will it be warmer on Sunday => London, on Sunday 14 March: warmer than today, \
reaching 25°C against 14°C.
is it warm enough for shorts on Sunday afternoon => London, on the afternoon of Sunday 14 March: \
it will feel like 24°C. It's warm enough for shorts, and you won't need a coat for warmth.
do I need a coat this afternoon => London, this afternoon: it will feel like 12 to 13°C. \
Take a light jacket or a jumper. Take something waterproof too.
how windy is it => London, now: light wind from the south-west, 10 mph, with gusts of 20 mph.
how high is the humidity => London, for the rest of today: the humidity is 70%.
do I need sunscreen tomorrow => London, tomorrow: the UV index reaches 4 (moderate) around 12:00. \
Wear sunscreen.
any storms on Monday => London, on Monday 15 March: expect thunderstorms from 16:00 to 18:00. \
Expect gales from 16:00 to 18:00, with gusts of up to 62 mph. I don't get official warnings.
will it be foggy tomorrow => London, tomorrow: no fog is expected.
will it be sunny tomorrow => London, tomorrow: sunny spells from 07:00 to 18:00.
what's the temperature in fahrenheit => London, now: 52°F.
what's the weather => London, now: partly cloudy, 11°C. / For the rest of today: rain at times, \
8 to 14°C. Rain is likely from 14:00 to 17:00 (up to 80% chance, 4 mm).
this weekend's weather => London, this weekend: / Sat 13 Mar: snow at times, -2 to 14°C, \
80% chance of snow / Sun 14 Mar: partly cloudy, 7 to 25°C
tomorrow's weather in Nice => Nice, France, tomorrow: partly cloudy, 6 to 14°C. No rain is expected.
how cold is it in High Wycombe => High Wycombe, England, now: 11°C.
temperature on Friday in Leeds at 9am => Leeds, England, on Friday 12 March at 09:00: 10°C.
will it snow today > and Saturday? => London, on Saturday 13 March: snow is expected \
from 05:00 to 10:00 (5 cm).
will it snow tomorrow > what about Leeds => Leeds, England, tomorrow: no snow is expected.
weather in Leeds tomorrow > and the humidity? => Leeds, England, tomorrow: the humidity is 70%.
temperature in Leeds tomorrow > and at 3pm? > and here? => London, tomorrow at 15:00: 14°C.
will it snow tomorrow > what about the day after => London, on Thursday 11 March: \
no snow is expected.
will it snow tomorrow > and the weekend => London, this weekend: snow is expected \
on Saturday (5 cm).
which day will be warmest this week => London, this week: a high of 25°C around 12:00 on Sunday.
will it be dry enough to mow the lawn tomorrow => London, tomorrow: no rain is expected.
is the sun going to shine tomorrow => London, tomorrow: sunny spells from 07:00 to 18:00.
weather in Leeds > is it cold outside => London, now: 11°C.
"""


@pytest.fixture
def week(meteo):
    meteo.bring("03-09 14", 3, RAIN)
    meteo.bring("03-12 09", 1, {"precipitation_probability": 35})
    meteo.bring("03-13 05", 5, SNOW | {"temperature_2m": -2})
    meteo.bring("03-14 00", 7, {"temperature_2m": 7})
    meteo.bring("03-14 12", 6, {"temperature_2m": 25, "apparent_temperature": 24})
    meteo.bring("03-15 16", 2, RAIN | {"weather_code": 95, "wind_gusts_10m": 100})


async def test_each_question_gets_its_own_answer(kreo, week):
    expected = dict(line.split(" => ") for line in ANSWERS.strip().splitlines())
    answers = {said: (await kreo.ask(*said.split(" > "))).replace("\n", " / ") for said in expected}
    assert answers == expected


async def test_a_week_is_seven_days_and_a_month_stops_with_the_forecast(kreo):
    for question in ("7 day forecast", "what's the forecast for the week"):
        assert len((await kreo.ask(question)).splitlines()) == 1 + 7
    assert (await kreo.ask("weather this month")).endswith("ends on Wednesday 24 March.")


async def test_what_no_forecast_covers_is_said_plainly_and_nothing_is_sent(kreo, meteo):
    for question, words in {
        "what was the weather yesterday": "I only have forecasts",
        "did it rain on Monday": "I only have forecasts",
        "weather on 25 March": "too far ahead",
        "weather on 31 April": "couldn't work out",
        "what's the pollen count": "no pollen",
        "are there any weather warnings": "national weather service",
    }.items():
        assert words in await kreo.ask(question)
    assert meteo.requests == []


@pytest.mark.parametrize(
    ("locale", "units", "expected"),
    [
        ("en_US", "auto", ["at 2:00 pm", "57°F", "10 mph", "0.06 in"]),
        ("en_AU", "auto", ["14°C", "16 km/h", "2 mm"]),
        ("en_US", "uk", ["14°C", "10 mph", "2 mm"]),
    ],
)
async def test_units_follow_the_locale_unless_set(start, meteo, week, locale, units, expected):
    async with start(locale=locale, weather=meteo.settings | {"units": units}) as kreo:
        answer = await kreo.ask("what's the temperature and wind and rain at 2pm")
    assert [words for words in expected if words not in answer] == []


async def test_days_and_hours_are_the_places_own(kreo, meteo):
    meteo.zone = "Pacific/Kiritimati"
    meteo.bring("03-11 09", 2, RAIN)
    answer = await kreo.ask("will it rain tomorrow in Auckland")
    assert "tomorrow (local time): rain is likely from 09:00 to 11:00" in answer


async def test_hours_stay_right_when_the_clocks_change(kreo, meteo, clock):
    meteo.now = datetime(2027, 3, 26, 10, tzinfo=UTC)
    clock.move_to(meteo.now)
    meteo.bring("03-29 00", 2, RAIN)
    assert "no rain" in await kreo.ask("will it rain on Sunday")
    assert "likely until 02:00" in await kreo.ask("will it rain on Monday")


async def test_in_the_small_hours_tonight_is_the_night_under_way(kreo, meteo, clock):
    meteo.now = datetime(2027, 3, 10, 1, tzinfo=UTC)
    clock.move_to(meteo.now)
    meteo.bring("03-10 00", 4, RAIN)
    assert "likely until 04:00" in await kreo.ask("will it rain tonight")
    assert (await kreo.ask("when will it stop raining")).endswith(": it should stop around 04:00.")


async def test_a_missing_figure_is_never_taken_for_zero(kreo, meteo):
    meteo.bring("03-10 00", 24, dict.fromkeys([*SNOW, "uv_index", "wind_speed_10m"]))
    meteo.bring("03-11 00", 24, RAIN | {"precipitation_probability": None, "temperature_2m": None})
    meteo.bring("03-12 00", 24, dict.fromkeys([*SNOW, "temperature_2m"]))
    for topic in ("rain", "snow", "UV", "wind"):
        assert f"no figures for {topic}." in await kreo.ask(f"any {topic} tomorrow")
    assert (await kreo.ask("do I need an umbrella tomorrow")).endswith("no figures for rain.")
    assert (await kreo.ask("will it rain on Thursday")).endswith("likely throughout (36 mm).")
    assert "no figures for temperature" in await kreo.ask("any frost on Thursday")
    assert "no figures for that time" in await kreo.ask("weather on Friday")


async def test_the_card_has_the_hours_or_the_days(kreo, week):
    hours = (await kreo.say("will it rain at 1pm")).steps[0].outcome.card.columns
    assert [(hour.label, hour.sky, hour.rain_percent) for hour in hours[:2]] == [
        ("13:00", "partly_cloudy", 0),
        ("14:00", "rain", 80),
    ]
    days = (await kreo.say("weather this weekend")).steps[0].outcome.card.columns
    assert [(day.label, day.low, day.temperature) for day in days] == [
        ("Sat 13", -2, 14),
        ("Sun 14", 7, 25),
    ]


async def test_other_talk_after_a_forecast_is_not_a_follow_up(kreo):
    for message in ("nice", "brr that's cold", "and call Mum", "what about my reminders", "Bath"):
        assert "°C" not in await kreo.ask("what's the temperature", message)
