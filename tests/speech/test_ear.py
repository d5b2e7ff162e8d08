"""Finding utterances. Here a sample of 1 is speech, and the transcripts are scripted."""

from concurrent.futures import Future

import numpy as np
import pytest

from kreo.speech.worker.devices import DeviceError, match_name
from kreo.speech.worker.ear import Ear
from kreo.speech.worker.echo import Canceller
from kreo.speech.worker.sound import HEARING_RATE


class Listener:
    def __init__(self, *transcripts, hearing="speech"):
        self.transcripts, self.reports, self.transcribed_seconds = list(transcripts), [], []
        self.ear = Ear(
            lambda frame: frame.mean(),
            self._transcribe,
            self,
            report=self.reports.append,
            post=lambda work: work(),
            pause_seconds=0.5,
        )
        self.ear.listen(hearing)

    @property
    def heard(self):
        return [report for report in self.reports if report.type == "heard"]

    def play(self, *seconds, over_kreo=False):
        """Speech and silence by turns."""
        for place, length in enumerate(seconds):
            sound = np.full(int(length * HEARING_RATE), 1 - place % 2, np.float32)
            self.ear.hear(sound, over_kreo=over_kreo)
        return [heard.text for heard in self.heard]

    def submit(self, work, *arguments, **options):
        future = Future()
        future.set_result(work(*arguments, **options))
        return future

    def _transcribe(self, speech, **_):
        self.transcribed_seconds.append(len(speech) / HEARING_RATE)
        return self.transcripts.pop(0)


def test_the_words_are_ready_before_the_silence_has_ended():
    listener = Listener("Hello.")
    assert (listener.play(1, 0.2), listener.transcripts) == ([], [])
    assert listener.play(0, 0.35) == ["Hello."]


def test_a_short_pause_does_not_end_it():
    assert Listener("One", "One two.").play(1, 0.3, 1, 0.6) == ["One two."]


def test_an_unfinished_sentence_gets_time_to_think():
    assert Listener("Remind me to.", "Remind me to go.").play(1, 1.2, 1, 0.6) == [
        "Remind me to go."
    ]
    assert Listener("Remind me to.").play(1, 2) == ["Remind me to."]
    assert Listener("What's it for?").play(1, 0.6) == ["What's it for?"]


def test_silence_and_clicks_are_never_transcribed():
    listener = Listener()
    listener.play(0, 5, 0.05, 1, 0.05, 1)
    assert listener.reports == []


def test_endless_talk_is_cut_into_what_the_recogniser_can_take():
    listener = Listener("One.", "Two.")
    assert listener.play(60) == ["One.", "Two."]
    assert max(listener.transcribed_seconds) < 30


def test_an_echo_that_began_while_kreo_was_not_listening_is_ignored_to_its_end():
    listener = Listener("Yes.", hearing="nothing")
    listener.play(1)
    listener.ear.listen("speech")
    assert listener.play(0.5, 0.3) == []
    assert listener.play(0.3, 0.6) == ["Yes."]


@pytest.mark.parametrize(("seconds_alone", "outlasted"), [(0, False), (0.3, True)])
def test_it_says_whether_the_sound_went_on_without_kreo(seconds_alone, outlasted):
    listener = Listener("Yes.")
    listener.play(0.3, over_kreo=True)
    assert listener.ear.is_busy
    listener.play(seconds_alone, 0.6)
    [heard] = listener.heard
    assert (heard.began_over_kreo, heard.outlasted_kreo) == (True, outlasted)


def test_other_talk_is_neither_reported_nor_transcribed_past_its_opening():
    listener = Listener("So I told her", "Hey Kreo, hello.", "Again.", hearing="wake phrase")
    listener.play(5, 0.15, 5, 1)
    assert (listener.reports, listener.transcribed_seconds) == ([], [2])
    assert listener.play(1, 1, 1, 1) == ["hello.", "Again."]


@pytest.mark.parametrize(("coupling", "is_heard"), [(0, True), (0.1, True), (1, False)])
def test_only_what_an_echo_could_explain_is_left_to_the_canceller(coupling, is_heard):
    canceller = Canceller(lambda heard, _: 0 * heard)
    played = np.full(320, 0.5, np.float32)
    assert not any(canceller.clean(coupling * played, played).any() for _ in range(100))
    assert canceller.clean(coupling * played + 0.2, played).any() == is_heard


@pytest.mark.parametrize(
    ("chosen", "now"),
    [
        ("Headset (USB Audio)", "Headset (2- USB Audio)"),
        ("Headset (3- USB Audio)", "Headset (USB Audio)"),
        ("USB Audio: - (hw:1,0)", "USB Audio: - (hw:2,0)"),
    ],
)
def test_a_device_is_found_in_another_socket(chosen, now):
    assert match_name("speaker", chosen, {"Speakers (Realtek)": 0, now: 4}) == 4
    with pytest.raises(DeviceError, match="isn't connected"):
        match_name("speaker", chosen, {"Speakers (Realtek)": 0})
