from pathlib import Path

import pytest

from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.engine.install.catalogue import CATALOGUE, DEFAULT
from kreo.engine.install.sources import HubFile, HubQuantisation, LocalFile, read_source


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (" Qwen3-4B ", DEFAULT),
        ("Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M.gguf", DEFAULT),
        ("a/b/sub/m.Q4.gguf", HubFile("a/b", "sub/m.Q4.gguf")),
        ("a/b:Q8_0", HubQuantisation("a/b", "Q8_0")),
        ("a/b", HubQuantisation("a/b", "Q4_K_M")),
        ("hf.co/a/b:Q8_0", HubQuantisation("a/b", "Q8_0")),
        ("https://huggingface.co/a/b/tree/main", HubQuantisation("a/b", "Q4_K_M")),
        ("https://huggingface.co/a/b/blob/main/m%201.gguf", HubFile("a/b", "m 1.gguf")),
        (
            "https://huggingface.co/a/b/resolve/v2/m.gguf?download=true",
            HubFile("a/b", "m.gguf", "v2"),
        ),
        ('"C:\\My Models\\m.gguf"', LocalFile(Path("C:\\My Models\\m.gguf").absolute())),
        ("models/m.gguf", LocalFile(Path("models/m.gguf").absolute())),
    ],
)
def test_a_model_is_read(text, source):
    assert read_source(text) == source


@pytest.mark.parametrize("model", [*CATALOGUE, HubFile("a/b", "c/m.gguf", "v2")])
def test_an_id_reads_back_as_its_model(model):
    assert read_source(model.id) == model


def test_a_file_that_exists_wins_over_the_hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a/b").mkdir(parents=True)
    Path("a/b/m.gguf").write_bytes(b"GGUF")
    assert read_source("a/b/m.gguf") == LocalFile(Path("a/b/m.gguf").absolute())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "doesn't name a model"),
        ("qwen", "qwen3-4b"),
        ("q" * 300, "doesn't name a model"),
        ("a/b/../../m.gguf", "doesn't name a model"),
        ("a/b/model.safetensors", "doesn't name a model"),
        ("./m\0.gguf", "control character"),
        ("https://huggingface.co/a/b/blob/main/..%2F..%2Fm.gguf", "doesn't name a model"),
        ("https://elsewhere.test/m.gguf", "Hugging Face only"),
        ("a/b/m-00001-of-00003.gguf", "split model"),
    ],
)
def test_what_names_no_model_is_refused(text, words):
    with pytest.raises(InvalidInputError, match=words):
        read_source(text)


def test_a_quantisation_picks_its_own_file():
    files = ["README.md", "mmproj-q4_k.gguf", "m-Q4_K_M.gguf", "m-IQ4_K.gguf", "my-model.q4_k.gguf"]
    assert HubQuantisation("a/b", "Q4_K").pick(files) == HubFile("a/b", "my-model.q4_k.gguf")
    with pytest.raises(NotFoundError, match=r"no Q8_0 model\. It has m-Q4_K_M\.gguf"):
        HubQuantisation("a/b", "Q8_0").pick(files)
