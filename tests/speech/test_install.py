import asyncio
import json

import numpy as np
import pytest
from support.kreo import configure
from tokenizers import Tokenizer, models

from kreo.cli.voice_checks import check_speech_models
from kreo.domain.errors import KreoError
from kreo.network import disk
from kreo.speech.install.catalogue import FALLBACK_RECOGNISER, RECOGNISER, VOICES
from kreo.speech.install.fetching import fetch_voice
from kreo.speech.install.files import find_voice_files
from kreo.speech.install.overview import describe_speech_models

LINDA, JOHN, _ = (voice.id for voice in VOICES)
WIDTH, WORDS = 8, 6


@pytest.fixture
def configuration(hub, tmp_path):
    hub.add_voice()
    return configure(tmp_path, offline=False)


def found(configuration):
    return find_voice_files(configuration.home, configuration.settings)


async def fetch(configuration, voice=LINDA):
    await fetch_voice(configuration, voice, lambda _: None)


def tiny_whisper():
    """The publisher's files, for a model with one layer on each side."""
    square, row = (WIDTH, WIDTH), (WIDTH,)
    shapes = {"decoder.embed_tokens.weight": (WORDS, WIDTH)}
    layers = dict.fromkeys(("encoder.conv1", "encoder.conv2"), (*square, 3))
    for side, attentions in (("encoder", ["self"]), ("decoder", ["self", "encoder"])):
        shapes[f"{side}.embed_positions.weight"] = square
        layer = f"{side}.layers.0"
        layers |= dict.fromkeys((f"{side}.layer_norm", f"{layer}.final_layer_norm"), row)
        layers |= dict.fromkeys((f"{layer}.fc1", f"{layer}.fc2"), square)
        for kind in attentions:
            layers[f"{layer}.{kind}_attn_layer_norm"] = row
            layers |= {f"{layer}.{kind}_attn.{part}_proj": square for part in ("q", "v", "out")}
            shapes[f"{layer}.{kind}_attn.k_proj.weight"] = square
    for name, shape in layers.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": row}
    header, data = {}, b""
    for name, shape in shapes.items():
        start, data = len(data), data + np.ones(shape, "<f4").tobytes()
        header[f"model.{name}"] = {
            "dtype": "F32",
            "shape": shape,
            "data_offsets": [start, len(data)],
        }
    head = json.dumps(header).encode()
    shape = {
        f"{side}_{part}": 1
        for side in ("encoder", "decoder")
        for part in ("layers", "attention_heads")
    }
    lists = dict.fromkeys(("suppress_tokens", "begin_suppress_tokens", "alignment_heads"), ())
    return {
        "model.safetensors": len(head).to_bytes(8, "little") + head + data,
        "config.json": json.dumps(shape | {"vocab_size": WORDS}).encode(),
        "generation_config.json": json.dumps(lists | {"lang_to_id": {"en": 1}}).encode(),
        "preprocessor_config.json": b"{}",
        "tokenizer.json": Tokenizer(models.BPE({"b": 1, "a": 0}, [])).to_str().encode(),
    }


async def test_a_second_voice_fetches_only_itself_and_is_used_once_chosen(configuration, hub):
    assert found(configuration) is None
    await fetch(configuration)
    assert sorted(path.name for path in found(configuration).recogniser.iterdir()) == sorted(
        RECOGNISER.files
    )
    hub.requests.clear()
    await fetch(configuration, JOHN)
    assert all(JOHN in path for _, path, _ in hub.requests)
    assert found(configuration).voice.stem == LINDA
    configuration.change({"voice.name": JOHN})
    assert found(configuration).voice.stem == JOHN
    found(configuration).voice.unlink()
    assert describe_speech_models(configuration).voice == LINDA


async def test_the_publishers_weights_are_converted_when_the_usual_ones_are_refused(
    configuration, hub
):
    hub.statuses[RECOGNISER.repository] = 403
    files = tiny_whisper()
    for name, content in (files | {"model.safetensors": b"rubbish"}).items():
        hub.add(FALLBACK_RECOGNISER.repository, name, content)
    with pytest.raises(KreoError, match="couldn't be converted"):
        await fetch(configuration)
    assert found(configuration) is None

    hub.add(FALLBACK_RECOGNISER.repository, "model.safetensors", files["model.safetensors"])
    await fetch(configuration)
    vocabulary = json.loads((found(configuration).recogniser / "vocabulary.json").read_bytes())
    assert vocabulary == ["a", "b", "<|0.00|>", "<|0.02|>", "<|0.04|>", "<|0.06|>"]
    assert not list(configuration.home.models.rglob("*.safetensors"))


async def test_nothing_is_fetched_offline_or_without_room(configuration, hub, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda _: 1000)
    with pytest.raises(KreoError, match="Free some space"):
        await fetch(configuration)
    assert {method for method, *_ in hub.requests} == {"HEAD"}
    monkeypatch.setenv("HF_ENDPOINT", "https://hub.invalid")
    configuration.change({"offline": True})
    with pytest.raises(KreoError, match="set to stay offline"):
        await fetch(configuration)


async def test_an_unknown_voice_is_refused_with_the_choices(configuration):
    with pytest.raises(KreoError, match=f"It offers: {LINDA}"):
        await fetch(configuration, "en_US-nobody-low")
    with pytest.raises(KreoError, match="without a folder"):
        configuration.change({"voice.name": "../model"})


@pytest.mark.parametrize("file", ["recogniser/model.bin", f"voices/{LINDA}.onnx"])
def test_doctor_notices_damage_and_setting_up_again_mends_it(configuration, file):
    assert check_speech_models(configuration).level == "note"
    asyncio.run(fetch(configuration))
    path = configuration.home.models / file
    path.write_bytes(b"?" + path.read_bytes()[1:])
    finding = check_speech_models(configuration)
    assert (finding.level, finding.fix) == ("FAULT", "Run `kreo setup voice`.")
    asyncio.run(fetch(configuration))
    assert check_speech_models(configuration).level == "ok"
