import io
import json
import subprocess
import sys

import pytest
from support.kreo import configure

from kreo.cli.parse_lines import answer_times
from kreo.domain.errors import InvalidInputError


def test_each_line_gets_its_intents_until_a_bad_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    texts = ["remind me at 5 to ring Zoë 猫", "fill me in on my alarms", "who wrote Emma", ""]
    lines = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]
    done = subprocess.run(
        [sys.executable, "-m", "kreo", "parse"],
        input="\r\n".join([*lines, "", "hello"]).encode("utf-8-sig"),
        capture_output=True,
        check=False,
    )
    intents = [json.loads(line)["intents"] for line in done.stdout.splitlines()]
    assert intents == [["task.create"], ["task.list"], ["chat"], ["chat"]]
    assert (done.returncode, done.stderr[:35]) == (1, b"Line 6 can't be read. Invalid JSON:")
    assert not (tmp_path / "home" / "data" / "kreo.db").exists()


def test_times_are_read_from_each_lines_own_now(tmp_path, capsys):
    lines = [
        {"text": "tomorrow at 3", "now": "2027-03-09T10:00:00"},
        {"text": "next Friday", "now": "2027-03-09T10:00:00"},
        {"text": "in an hour", "now": "2027-03-09T10:00:00-05:00"},
        {"text": "a banana"},
    ]
    answer_times([json.dumps(line).encode() for line in lines], configure(tmp_path).settings)
    readings = [json.loads(line)["at"] for line in capsys.readouterr().out.splitlines()]
    assert readings == ["2027-03-10T15:00:00", "2027-03-19", "2027-03-09T16:00:00", None]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{}", "text: Field required"),
        (b'{"text": 5}', "text: Input should be a valid string"),
        (b'{"text": "noon", "now": "soon"}', "now: Input should be a valid datetime"),
        (b'{"text": "noon", "now": "9999-12-31T23:00:00"}', "now: "),
        (b"[]", "object"),
        (b'{"text": "\xff"}', "Invalid JSON"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    with pytest.raises(InvalidInputError, match=f"Line 1 .*{cause}"):
        answer_times(io.BytesIO(line), configure(tmp_path).settings)
