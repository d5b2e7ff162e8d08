"""The scheduler, the store and the commands, with Kreo as a process of its own."""

import json
import threading
from contextlib import suppress
from itertools import count

import httpx2
from support.process import KreoProcess, wait_for
from support.tasks import CALENDAR_SAMPLES, TUESDAY, london


def add(kreo, title, due, **fields):
    body = {"kind": "reminder", "title": title, "due_at": london(due).isoformat()} | fields
    return kreo.call("POST", "/api/tasks", body)


def inbox(kreo):
    return {entry["title"]: entry["count"] for entry in kreo.call("GET", "/api/inbox")}


def test_sleep_a_clock_put_back_and_a_kill_in_mid_write_lose_and_repeat_nothing(tmp_path):
    with KreoProcess(tmp_path / "home", now=TUESDAY) as kreo:
        add(kreo, "pills", "03-10 08:00", rrule="FREQ=DAILY")
        kreo.set_clock(london("03-12 08:01"))
        assert wait_for(lambda: inbox(kreo)) == {"pills": 3}

        kreo.set_clock(london("03-12 07:55"))
        add(kreo, "marker", "03-12 08:02")
        kreo.set_clock(london("03-12 08:02"))
        wait_for(lambda: "marker" in inbox(kreo))
        assert inbox(kreo) == {"pills": 3, "marker": 1}

        confirmed = []

        def write(name):
            with suppress(httpx2.TransportError):
                for number in count():
                    confirmed.append(add(kreo, f"{name} {number}", "03-12 08:00")["title"])

        writers = [threading.Thread(target=write, args=[name]) for name in "abc"]
        for writer in writers:
            writer.start()
        wait_for(lambda: "a 1" in inbox(kreo))
        kreo.process.kill()
        for writer in writers:
            writer.join()
        kreo.kill()

        kreo.set_clock(london("03-14 07:00"))
        kreo.start()
        stored = {task["title"] for task in kreo.call("GET", "/api/tasks")}
        assert stored >= set(confirmed)
        wait_for(lambda: inbox(kreo).keys() == stored and inbox(kreo)["pills"] > 3)
        assert inbox(kreo) == dict.fromkeys(stored, 1) | {"pills": 4}


def test_the_import_export_and_tasks_commands(tmp_path):
    cut, huge, exported = tmp_path / "cut.ics", tmp_path / "huge.ics", tmp_path / "Zoë 猫.ICS"
    sample = CALENDAR_SAMPLES / "thunderbird.ics"
    cut.write_bytes(sample.read_bytes().partition(b"END:VTODO")[0])
    huge.write_bytes(b" " * 20_000_001)
    with KreoProcess(tmp_path / "home", now=TUESDAY) as kreo:
        result = kreo.command("import", cut, huge, tmp_path / "missing.ics", sample)
        assert result.returncode == 1
        assert "4 added" in result.stdout
        for cause in ("cut short", "20 MB", "can't be read"):
            assert cause in result.stderr

        assert kreo.command("export", exported).returncode == 0
        again = kreo.http.post("/api/calendar/import", content=exported.read_bytes()).json()
        assert (again["unchanged"], again["change_id"]) == (4, None)

        task = add(kreo, "pills", "03-09 09:00", rrule="FREQ=DAILY")
        wait_for(lambda: inbox(kreo))
        assert "pills (Wed 2027-03-10 09:00, every day" in kreo.command("tasks").stdout
        assert "Next: Wed 2027-03-10 09:00" in kreo.command("tasks", "done", task["id"]).stdout
        assert json.loads(kreo.command("tasks", "--json").stdout)["inbox"] == []
