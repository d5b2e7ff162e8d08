import pytest

from kreo.domain.model import ModelStatus
from kreo.domain.voice import VoiceStatus
from kreo.tray.view import Situation, view_tray


@pytest.mark.parametrize("state", ["waiting", "listening", "thinking", "speaking"])
@pytest.mark.parametrize("model", ["ready", "starting", "sleeping"])
def test_an_open_microphone_outranks_everything_else(state, model):
    def view(is_open):
        voice = VoiceStatus(state=state, microphone_open=is_open)
        situation = Situation(ModelStatus(state=model), thinking=True, paused=True, voice=voice)
        return view_tray(situation, windows=True)

    assert (view(True).look, view(False).look) == ("listening", "thinking")
    assert "Microphone open" in view(True).tooltip
    assert "Microphone" not in view(False).tooltip
