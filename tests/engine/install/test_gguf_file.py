from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.hub import make_gguf
from support.real_parts import starter_model

from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.engine.install.gguf_file import check_gguf

MODEL = make_gguf(rows=1)


def test_the_whole_file_passes_and_every_shorter_one_fails(tmp_path):
    path = tmp_path / "m.gguf"
    path.write_bytes(MODEL)
    check_gguf(path)
    for length in range(4, len(MODEL)):
        path.write_bytes(MODEL[:length])
        with pytest.raises(InvalidInputError, match="cut short"):
            check_gguf(path)


def test_the_real_model_passes_and_its_first_part_fails(tmp_path):
    check_gguf(starter_model())
    with starter_model().open("rb") as file:
        (tmp_path / "m.gguf").write_bytes(file.read(5_000_000))
    with pytest.raises(InvalidInputError, match="cut short"):
        check_gguf(tmp_path / "m.gguf")


def test_other_things_are_named_for_what_they_are(tmp_path):
    path = tmp_path / "m.gguf"
    with pytest.raises(NotFoundError, match="no file"):
        check_gguf(path)
    with pytest.raises(InvalidInputError, match="is not a file"):
        check_gguf(tmp_path)
    path.write_bytes(b"<html>")
    with pytest.raises(InvalidInputError, match="not a GGUF"):
        check_gguf(path)
    path.write_bytes(make_gguf(vocabulary=False))
    with pytest.raises(InvalidInputError, match="not a language model"):
        check_gguf(path)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(MODEL)), st.binary(min_size=1, max_size=8))
def test_a_damaged_header_raises_nothing_but_a_clear_error(tmp_path, at, rubbish):
    path = tmp_path / "m.gguf"
    path.write_bytes(MODEL[:at] + rubbish + MODEL[at + len(rubbish) :])
    with suppress(InvalidInputError):
        check_gguf(path)
