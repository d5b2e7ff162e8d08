import shutil

import pytest

from kreo.domain.errors import StoreError
from kreo.places.gazetteer import Gazetteer


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("Delhi", "Asia/Kolkata"),
        ("bombay", "Asia/Kolkata"),
        ("NYC", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("st. petersburg", "Europe/Moscow"),
        ("Paris, Texas", "America/Chicago"),
        ("portland in maine", "America/New_York"),
        ("Japan", "Asia/Tokyo"),
        ("California", "America/Los_Angeles"),
        ("pacific standard time", "America/Los_Angeles"),
        ("UTC+2", "Etc/GMT-2"),
    ],
)
def test_finds_the_zone_of_a_town_area_or_zone_name(towns_folder, name, zone):
    assert Gazetteer(towns_folder, "GB").find_zone(name) == zone


def test_home_is_nearby_but_the_time_is_asked_of_far_places(towns_folder):
    gazetteer = Gazetteer(towns_folder, "GB")
    assert gazetteer.find("Perth").zone == "Europe/London"
    assert gazetteer.find_clock("Perth").zone == "Australia/Perth"


def test_the_users_country_settles_a_shared_name(towns_folder):
    assert Gazetteer(towns_folder, "GB").find("Birmingham").zone == "Europe/London"
    assert Gazetteer(towns_folder, "US").find("Birmingham").zone == "America/Chicago"


def test_a_wide_country_has_a_city_for_each_main_zone(towns_folder):
    cities = Gazetteer(towns_folder, "GB").find("Australia").cities
    assert {"Australia/Sydney", "Australia/Perth"} <= {city.zone for city in cities}


def test_spelling_is_mended_only_when_asked(towns_folder):
    gazetteer = Gazetteer(towns_folder, "GB")
    assert gazetteer.find("Edinbrugh") is None
    assert gazetteer.find("Edinbrugh", mend_spelling=True).name == "Edinburgh"


@pytest.mark.parametrize("name", ["", "Narnia", "UTC+40", "'; DROP TABLE towns", "a " * 500, "%"])
def test_what_is_no_place_finds_nothing(towns_folder, name):
    assert Gazetteer(towns_folder, "GB").find_clock(name, mend_spelling=True) is None


def test_a_well_known_zone_needs_no_table_of_towns(tmp_path):
    assert Gazetteer(tmp_path / "data", "GB").find_zone("Tokyo") == "Asia/Tokyo"
    assert not (tmp_path / "data").exists()


def test_a_damaged_table_is_built_again(towns_folder, tmp_path):
    shutil.copy(towns_folder / "places.db", tmp_path)
    with (tmp_path / "places.db").open("r+b") as file:
        file.truncate(10_000)
    assert Gazetteer(tmp_path, "GB").find("Leeds").name == "Leeds"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").write_text("a file")
    with pytest.raises(StoreError, match="taken"):
        Gazetteer(tmp_path / "taken" / "data", "GB").find("Leeds")
