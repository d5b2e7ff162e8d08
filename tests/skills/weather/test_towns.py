from support.open_meteo import village

AMERICA = {"timezone": "America/Chicago", "locale": "en_US"}


def sent(meteo):
    return [asked.get("name") or asked["latitude"] for _, asked in meteo.requests]


async def test_a_region_is_split_off_and_the_place_is_named(kreo, meteo):
    assert (await kreo.ask("weather in perth scotland")).startswith("Perth, Scotland,")
    assert (await kreo.ask("weather in Perth, Australia")).startswith("Perth, Western Australia,")
    assert sent(meteo) == ["56.40", "-31.95"]


async def test_my_country_is_preferred_and_a_larger_namesake_is_mentioned(kreo):
    assert (await kreo.ask("weather in Newport")).startswith("Newport, Wales,")
    answer = await kreo.ask("weather in Perth")
    assert answer.startswith("Perth, Scotland,")
    assert answer.endswith("say “Perth, Western Australia”.")
    assert (await kreo.ask("weather in Perth", "no, Australia")).startswith("Perth, Western")


async def test_an_unclear_town_is_asked_about_before_anything_is_sent(start, meteo):
    async with start(**AMERICA) as kreo:
        offered = (await kreo.say("weather in Newport")).steps[0].outcome.suggestions
        assert ("Newport, Rhode Island" in offered, meteo.requests) == (True, [])
        for reply, chosen in {
            "Rhode Island": "Newport, Rhode Island",
            "the second one": offered[1],
            offered[-1]: offered[-1],
        }.items():
            answer = await kreo.ask("will it snow in Newport tomorrow", reply)
            assert answer.startswith(f"{chosen}, tomorrow")


async def test_a_village_is_looked_up_by_its_name_alone(kreo, meteo):
    meteo.villages = [
        village("Zennor", "US", "Ohio", population=900, latitude=40),
        village("Zennor Head", "GB", "England", "Cornwall", latitude=51),
        village("Zennor", "GB", "England", "Cornwall"),
    ]
    assert (await kreo.ask("is it raining in zennor")).startswith("Zennor, Cornwall, England,")
    assert sent(meteo) == ["zennor", "50.19"]
    assert (await kreo.ask("weather in Zennor OH")).startswith("Zennor, Ohio,")
    assert (await kreo.ask("weather", "and Zennor?")).startswith("Zennor, Cornwall")


async def test_a_county_is_never_dropped_for_a_larger_town_elsewhere(kreo, meteo):
    meteo.villages = [
        village("Newport", "GB", "Wales", population=150_000),
        village("Newport", "GB", "England", "Essex", 2_000),
    ]
    assert (await kreo.ask("weather in Newport, Essex")).startswith("Newport, Essex, England,")
    assert "can't find" in await kreo.ask("weather in Newport, Kent")


async def test_a_long_name_is_not_cut_down_to_a_town_abroad(kreo, meteo):
    for name in ("Stow-on-the-Wold", "Isle of Wight"):
        meteo.villages = [village(name, "GB", "England")]
        assert (await kreo.ask(f"weather in {name} on Friday")).startswith(f"{name}, England, on")


async def test_villages_of_one_name_are_asked_about(kreo, meteo):
    meteo.villages = [village("Nether Wop", "GB", "England", shire) for shire in ("Kent", "Devon")]
    assert (await kreo.ask("Nether Wop weather")).startswith("Do you mean Nether Wop, Kent")
    assert (await kreo.ask("Nether Wop weather", "Devon")).startswith("Nether Wop, Devon,")


async def test_a_slip_is_mended_but_an_unknown_name_never_becomes_home(kreo):
    assert (await kreo.ask("weather in Edinbrugh")).startswith("Edinburgh, Scotland,")
    assert "can't find a place called “Blorpton”" in await kreo.ask("weather in Blorpton")


async def test_a_country_goes_by_its_largest_city(kreo):
    assert "I took Madrid for Spain" in await kreo.ask("weather in Spain")


async def test_with_no_home_it_asks_for_the_town(start, meteo):
    async with start(location=None) as kreo:
        assert "which town" in await kreo.ask("will it snow tomorrow")
        await kreo.ask("will it snow tomorrow", "Snooze")
        assert meteo.requests == []
        answer = await kreo.ask("will it snow tomorrow", "Leeds", "what's the weather")
        assert answer.startswith("Leeds, England, now")
        answer = await kreo.ask("will it snow tomorrow", "I live in York")
        assert answer.endswith("York, England, tomorrow: no snow is expected.")
        assert (await kreo.ask("weather")).startswith("York, England, now")
