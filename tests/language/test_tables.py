"""Each table holds model-labelled phrases of one kind. `support.phrases` gives the notation."""

from pathlib import Path

import pytest
from support.phrases import SHOW, read_table

TABLES = Path(__file__).parent / "tables"


@pytest.mark.parametrize("kind", SHOW)
def test_table(kind):
    rows = list(read_table(TABLES / f"{kind}.txt"))
    misread = [
        f"{row.text} => {shown}, not {row.expected}"
        for row in rows
        if (shown := SHOW[kind](row)) != row.expected
    ]
    assert rows
    assert misread == []
