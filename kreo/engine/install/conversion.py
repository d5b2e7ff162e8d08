"""Turns SmolLM2's published safetensors into a Q8_0 GGUF, one tensor at a time.

It is run as a program, `python -m kreo.engine.install.conversion SOURCE TARGET NAME`, so that the
agent neither stalls nor keeps numpy's memory.
"""

import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import gguf
import numpy as np
from numpy.typing import NDArray

_Q8 = gguf.GGMLQuantizationType.Q8_0
_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class _Tensor:
    name: str
    shape: tuple[int, ...]
    offset: int


def convert(source: Path, target: Path, name: str) -> None:
    config = _read_json(source / "config.json")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(target, "llama")
    try:
        writer.add_name(name)
        _add_architecture(writer, config)
        _add_tokenizer(writer, config, source)
        with (source / "model.safetensors").open("rb") as weights:
            tensors = _list_tensors(weights)
            for tensor in tensors:
                gguf_name = names.get_name(tensor.name, try_suffixes=(".weight",))
                if gguf_name is None:
                    raise ValueError(f"{tensor.name} is not a tensor of a Llama model")
                _declare(writer, gguf_name, tensor.shape)
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_ti_data_to_file()
            for tensor in tensors:
                writer.write_tensor_data(_encode(_read(weights, tensor, config)))
    finally:
        writer.close()


def _read_json(path: Path) -> Any:  # noqa: ANN401
    return json.loads(path.read_text(encoding="utf-8"))


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], source: Path) -> None:
    tokenizer = _read_json(source / "tokenizer.json")
    options = _read_json(source / "tokenizer_config.json")
    ids = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types(
        [kinds.CONTROL if i in special else kinds.NORMAL for i in range(len(ids))]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_unk_token_id(ids[options["unk_token"]])
    writer.add_add_bos_token(False)
    writer.add_add_space_prefix(False)
    writer.add_chat_template(options["chat_template"])


def _list_tensors(weights: BinaryIO) -> list[_Tensor]:
    header = json.loads(weights.read(int.from_bytes(weights.read(8), "little")))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, and only BF16 can be converted")
    return [
        _Tensor(name, tuple(entry["shape"]), weights.tell() + entry["data_offsets"][0])
        for name, entry in header.items()
    ]


def _declare(writer: gguf.GGUFWriter, name: str, shape: tuple[int, ...]) -> None:
    if len(shape) == 1:
        writer.add_tensor_info(name, shape, np.dtype(np.float32), 4 * shape[0])
    else:
        packed = gguf.quant_shape_to_byte_shape(shape, _Q8)
        writer.add_tensor_info(name, packed, np.dtype(np.uint8), math.prod(packed), raw_dtype=_Q8)


def _read(weights: BinaryIO, tensor: _Tensor, config: dict[str, Any]) -> NDArray[np.uint16]:
    weights.seek(tensor.offset)
    bits = np.frombuffer(weights.read(2 * math.prod(tensor.shape)), "<u2").reshape(tensor.shape)
    if tensor.name.endswith("q_proj.weight"):
        return _interleave(bits, config["num_attention_heads"])
    if tensor.name.endswith("k_proj.weight"):
        return _interleave(bits, config["num_key_value_heads"])
    return bits


def _interleave(rows: NDArray[np.uint16], heads: int) -> NDArray[np.uint16]:
    """The publisher's positions rotate the halves of a head, and llama.cpp's its adjacent pairs."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def _encode(bits: NDArray[np.uint16]) -> NDArray[Any]:
    if bits.ndim == 1:
        return _widen(bits)
    packed = np.empty(gguf.quant_shape_to_byte_shape(bits.shape, _Q8), np.uint8)
    for start in range(0, len(bits), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        packed[rows] = gguf.quantize(_widen(bits[rows]), _Q8)
    return packed


def _widen(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A bfloat16 is the top half of a float32."""
    return (bits.astype(np.uint32) << 16).view(np.float32)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
