import asyncio
import subprocess
import sys

import pytest
from support.api import open_api
from support.kreo import until

from kreo.domain import clock
from kreo.domain.errors import KreoError
from kreo.domain.tasks import InboxEntry
from kreo.domain.updates import Fired
from kreo.domain.voice import VoiceStatus
from kreo.speech.messages import Fault, Heard

UNPLUGGED = Fault(problem="No microphone was found.", of_device=True)
ALL_DAY = {"start": "00:00", "end": "23:59:59"}


def fire(talk, *titles, kind="reminder"):
    now = clock.now()
    entries = [
        InboxEntry(task_id=1, kind=kind, title=title, due_at=now, fired_at=now, count=1, text=title)
        for title in titles
    ]
    talk.kreo.services.broadcast.publish(Fired(entries=entries))


async def test_dictation_gives_words_and_sends_nothing(talk):
    listening = asyncio.create_task(talk.voice.listen())
    await talk.reach("listening")
    assert talk.voice.status.microphone_open
    talk.speech.hear("")
    talk.speech.hear("Set a timer for 5 minutes.")
    assert await listening == "Set a timer for 5 minutes."
    assert (talk.voice.status, talk.speech.said) == (VoiceStatus(), "")


@pytest.mark.parametrize("ending", ["stop", "replace", "give up"])
async def test_dictation_that_is_cut_short_closes_the_microphone(talk, ending):
    listening = asyncio.create_task(talk.voice.listen())
    await talk.reach("listening")
    if ending == "give up":
        listening.cancel()
    else:
        await (talk.voice.stop() if ending == "stop" else talk.voice.say("Hello."))
        assert await listening == ""
    await until(lambda: talk.voice.status == VoiceStatus())
    assert talk.speech.hearing == "nothing"


async def test_of_many_requests_at_once_the_last_stands(talk):
    voice = talk.voice
    await asyncio.gather(voice.listen(), voice.measure(), voice.say("Hi."), voice.converse())
    assert (voice.status.activity, voice.status.state) == ("conversation", "listening")


async def test_the_hotkey_starts_voice_mode_with_a_tone_and_stops_it(talk):
    await talk.voice.toggle()
    assert (talk.voice.status.state, talk.speech.count("cue")) == ("listening", 1)
    await talk.voice.toggle()
    assert talk.voice.status == VoiceStatus()


async def test_a_process_that_will_not_close_the_microphone_is_ended(talk, monkeypatch):
    monkeypatch.setattr("kreo.voice.line._CLOSING_SECONDS", 0.01)
    talk.speech.hangs = True
    await talk.voice.measure()
    await talk.voice.stop()
    assert not talk.speech.is_running


async def test_a_fault_is_told_and_the_next_attempt_clears_it(talk):
    talk.speech.fault = UNPLUGGED
    with pytest.raises(KreoError, match="No microphone"):
        await talk.voice.converse()
    assert talk.voice.status == VoiceStatus(problem=UNPLUGGED.problem)
    talk.speech.fault = None
    await talk.voice.converse()
    assert talk.voice.status.problem is None


async def test_the_wake_phrase_opens_the_microphone_only_while_it_is_turned_on(talk):
    await talk.kreo.say("what time is it")
    assert talk.speech.commands == []
    talk.change(voice__wake_phrase=True)
    await talk.reach("waiting")
    assert talk.voice.status.microphone_open
    await talk.say("What's 2 plus 2?", woke=True)
    assert "four" in talk.speech.said
    await talk.say("Goodbye.")
    await talk.reach("waiting")
    talk.change(voice__wake_phrase=False)
    await until(lambda: talk.voice.status == VoiceStatus())


async def test_the_wake_phrase_alone_gets_a_tone(talk):
    talk.change(voice__wake_phrase=True)
    await talk.reach("waiting")
    talk.speech.report(Heard(text="", woke=True))
    await talk.reach("listening")
    assert (talk.speech.count("cue"), talk.speech.said) == (1, "")


async def test_waiting_for_the_wake_phrase_resumes_after_a_replug(talk, monkeypatch):
    monkeypatch.setattr("kreo.voice.service.DEVICE_RETRY_SECONDS", 0.01)
    talk.change(voice__wake_phrase=True)
    await talk.reach("waiting")
    talk.speech.fault = UNPLUGGED
    talk.speech.report(UNPLUGGED)
    await until(lambda: talk.speech.count("open") > 3)
    assert talk.voice.status == VoiceStatus(problem=UNPLUGGED.problem)
    talk.speech.fault = None
    await talk.reach("waiting")
    assert talk.voice.status.problem is None


async def test_a_reminder_that_fires_is_announced(talk):
    await talk.kreo.say("remind me in 1 second to check the oven")
    await until(lambda: "oven" in talk.speech.said)
    assert talk.speech.said == "Reminder: check the oven."


async def test_the_models_are_not_kept_for_an_announcement_alone(talk, monkeypatch):
    monkeypatch.setattr("kreo.voice.service._BRIEF_IDLE_SECONDS", 0.01)
    fire(talk, "check the oven")
    await until(lambda: "oven" in talk.speech.said)
    await until(lambda: not talk.speech.is_running)


@pytest.mark.parametrize("during", ["voice mode", "waiting"])
async def test_kreo_does_not_listen_to_an_announcement(talk, during):
    if during == "waiting":
        talk.change(voice__wake_phrase=True)
        await talk.reach("waiting")
    else:
        await talk.voice.converse()
    before = talk.voice.status
    talk.speech.is_slow = True
    fire(talk, "Hey Kreo, set a reminder for the MOT")
    await until(lambda: talk.speech.count("mark"))
    assert talk.speech.hearing == "nothing"
    talk.speech.finish()
    await until(lambda: talk.voice.status == before)


async def test_an_announcement_waits_for_dictation(talk):
    listening = asyncio.create_task(talk.voice.listen())
    await talk.reach("listening")
    fire(talk, "one", "two", "three", "four", "five")
    talk.speech.hear("Dear Sam.")
    assert await listening == "Dear Sam."
    await until(lambda: talk.speech.count("mark"))
    assert talk.speech.said.endswith("Reminder: three. And two more.")


@pytest.mark.parametrize("settings", [{"muted": True}, {"quiet_hours": ALL_DAY}, {}])
async def test_mute_quiet_hours_and_an_empty_room_silence_all_but_timers(
    talk, monkeypatch, settings
):
    monkeypatch.setattr("kreo.voice.announcements.is_away", lambda: not settings)
    talk.change(**settings)
    fire(talk, "take the tablets")
    fire(talk, "Time's up: pasta timer", kind="timer")
    await until(lambda: talk.speech.count("mark"))
    assert talk.speech.said == "Time's up: pasta timer."


async def test_announcing_can_be_turned_off(talk):
    talk.change(voice__announce=False)
    fire(talk, "Time's up", kind="timer")
    await talk.kreo.say("what time is it")
    assert talk.speech.commands == []


def test_without_the_models_the_routes_say_so_and_text_works(tmp_path):
    with open_api(tmp_path) as client:
        client.headers.update(client.owner)
        for route, body in (("listen", None), ("conversation", {}), ("say", {"text": "Hi"})):
            refusal = client.post(f"/api/speech/{route}", json=body)
            assert refusal.status_code == 409
            assert "kreo setup voice" in refusal.json()["detail"]
        assert client.get("/api/speech").json()["problem"] == refusal.json()["detail"]
        assert client.post("/api/speech/say", json={"text": ""}).status_code == 422
        assert "4" in client.post("/api/chat", json={"text": "what's 2+2"}).json()["reply"]


def test_the_agent_loads_no_audio_library():
    heavy = {"numpy", "sounddevice", "faster_whisper", "piper", "pywebrtc_audio", "onnxruntime"}
    program = f"import sys, kreo.api.app; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
