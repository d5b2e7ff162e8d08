from fractions import Fraction

import pytest
from pint import UnitRegistry

from kreo.skills.sums.units import UNITS_BY_NAME

PINTS_NAMES = {
    "marathon": "42195 metre",
    "ton": "short_ton",
    "month": "common_year / 12",
    "year": "common_year",
    "decade": "10 common_year",
    "century": "100 common_year",
    "square foot": "foot ** 2",
    "mpg": "mile / gallon",
    "litres per 100 km": "litre / (100 km)",
    "°C": "delta_degC",
    "°F": "delta_degF",
}
BRITISH = {
    "ton": "long_ton",
    "mpg": "mile / imperial_gallon",
    "teaspoon": "5 ml",
    "tablespoon": "15 ml",
    "cup": "250 ml",
}


def test_every_size_agrees_with_pint():
    registry = UnitRegistry(non_int_type=Fraction)

    def measure(name):
        return pytest.approx(float((1 * registry(name)).to_base_units().magnitude), rel=1e-5, abs=0)

    for name, unit in UNITS_BY_NAME.items():
        plain = name.replace(" ", "_")
        if unit.kind != "money":
            assert float(unit.size) == measure(PINTS_NAMES.get(name, plain)), name
        if unit.british_size:
            assert float(unit.british_size) == measure(BRITISH.get(name, f"imperial_{plain}")), name
