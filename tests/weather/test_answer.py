from datetime import UTC, datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from kreo.config.settings import Settings
from kreo.language.tokens import Sentence
from kreo.language.when import TimeContext, period
from kreo.weather.answer import answer_query
from kreo.weather.forecast import Forecast, Hour
from kreo.weather.query import Query, Topic
from kreo.weather.towns import Spot

SETTINGS = Settings(timezone="Europe/London", locale="en_GB")
SPOT = Spot(name="Leeds", latitude=53.8, longitude=-1.5)
#: The clocks go back in London on the 31st.
START = datetime(2027, 10, 30, tzinfo=UTC)
TIMES = ("", "today", "tonight", "at 1:30am", "tomorrow morning", "the next 3 days")

readings = st.tuples(*[st.sampled_from([None, 0, 2, 45, 73, 95])] * (len(Hour._fields) - 1))


@settings(max_examples=60)
@given(
    cycle=st.lists(readings, min_size=1, max_size=3),
    zone=st.sampled_from(["Europe/London", "Asia/Kathmandu"]).map(ZoneInfo),
    hours_in=st.integers(0, 47),
    time=st.sampled_from(TIMES),
    tense=st.sampled_from(["now", "soon", "next"]),
)
def test_any_forecast_with_any_gaps_gives_whole_sentences(cycle, zone, hours_in, time, tense):
    hours = tuple(
        Hour((START + timedelta(hours=index)).astimezone(zone), *cycle[index % len(cycle)])
        for index in range(96)
    )
    times = TimeContext((START + timedelta(hours=hours_in, minutes=20)).astimezone(SETTINGS.zone))
    for topics in [(), *((topic,) for topic in get_args(Topic))]:
        query = Query(topics=topics, period=period.whole(Sentence(time)), tense=tense)
        answer = answer_query(query, SPOT, Forecast(zone, hours, {}), times, SETTINGS)
        assert answer.text.startswith("Leeds, ")
        assert [slip for slip in ("None", "  ", " .", "()", "..") if slip in answer.text] == []
        assert answer.card.columns
