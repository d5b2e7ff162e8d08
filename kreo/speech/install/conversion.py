"""Turns Whisper's published weights into CTranslate2's format, without torch.

Run as a program, given the source and the target folder: it needs several hundred megabytes.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from tokenizers import Tokenizer

_TYPES = {"F32": "<f4", "F16": "<f2"}
_TIMESTAMP_SECONDS = 0.02

Spec = Any
"""A part of CTranslate2's description of a model, which has no types."""


class _Weights:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._start = file.tell()
        self._path = path

    def read(self, name: str) -> NDArray[np.float32]:
        tensor = self._header[f"model.{name}"]
        values = np.fromfile(
            self._path,
            _TYPES[tensor["dtype"]],
            count=int(np.prod(tensor["shape"])),
            offset=self._start + tensor["data_offsets"][0],
        )
        return values.reshape(tensor["shape"]).astype(np.float32, copy=False)

    def fill_linear(self, spec: Spec, *names: str) -> None:
        """CTranslate2 stacks the projections that share an input."""
        weights = [self.read(f"{name}.weight") for name in names]
        biases = [
            # The keys' projections have none.
            self.read(f"{name}.bias")
            if f"model.{name}.bias" in self._header
            else np.zeros(len(weight), np.float32)
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def fill_norm(self, spec: Spec, name: str) -> None:
        spec.gamma, spec.beta = self.read(f"{name}.weight"), self.read(f"{name}.bias")

    def fill_attention(self, spec: Spec, name: str, *groups: str) -> None:
        for linear, group in zip(spec.linear, groups, strict=True):
            self.fill_linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self.fill_norm(spec.layer_norm, f"{name}_layer_norm")

    def fill_stack(self, spec: Spec, side: str) -> None:
        spec.position_encodings.encodings = self.read(f"{side}.embed_positions.weight")
        self.fill_norm(spec.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(spec.layer):
            name = f"{side}.layers.{index}"
            self.fill_attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                self.fill_attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            self.fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            self.fill_linear(layer.ffn.linear_1, f"{name}.fc2")
            self.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")


def _read_vocabulary(source: Path, size: int) -> list[str]:
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * _TIMESTAMP_SECONDS:.2f}|>" for step in range(size - len(tokens))]


def convert(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights = _Weights(source / "model.safetensors")
    weights.fill_linear(spec.encoder.conv1, "encoder.conv1")
    weights.fill_linear(spec.encoder.conv2, "encoder.conv2")
    weights.fill_stack(spec.encoder, "encoder")
    weights.fill_stack(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = weights.read("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    spec.register_vocabulary(_read_vocabulary(source, shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
