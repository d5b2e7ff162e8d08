"""Checks that a file is a whole GGUF model, from its header alone.

The gguf package's own reader builds an array for each word of the vocabulary, which is slow.
"""

import math
import stat
import struct
from pathlib import Path
from typing import BinaryIO

from kreo.domain.errors import InvalidInputError, NotFoundError

_UINT32, _STRING, _ARRAY = 4, 8, 9
_SCALAR_BYTES = {0: 1, 1: 1, 2: 2, 3: 2, 4: 4, 5: 4, 6: 4, 7: 1, 10: 8, 11: 8, 12: 8}
_DEFAULT_ALIGNMENT = 32
_LONGEST_NAME_BYTES = 65535
_MOST_DIMENSIONS = 4


def check_gguf(path: Path) -> None:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InvalidInputError(f"{path} is not a file. Give the .gguf file itself.")
        with path.open("rb") as file:
            size = file.seek(0, 2)
            file.seek(0)
            if file.read(4) != b"GGUF":
                raise InvalidInputError(f"{path} is not a GGUF model.")
            whole = _measure(_Header(file, size), path) <= size
    except FileNotFoundError:
        raise NotFoundError(f"There is no file at {path}.") from None
    except OSError as error:
        raise InvalidInputError(f"{path} can't be read: {error.strerror}.") from None
    except (struct.error, KeyError, ValueError, ZeroDivisionError, RecursionError):
        whole = False
    if not whole:
        raise InvalidInputError(f"{path} is cut short or damaged. Download it again.")


class _Header:
    def __init__(self, file: BinaryIO, size: int) -> None:
        self.file = file
        self._size = size

    def read_u32(self) -> int:
        return int(struct.unpack("<I", self.file.read(4))[0])

    def read_u64(self) -> int:
        return int(struct.unpack("<Q", self.file.read(8))[0])

    def read_name(self) -> bytes:
        return self.file.read(min(self.read_u64(), _LONGEST_NAME_BYTES))

    def skip_values(self, kind: int, count: int = 1) -> None:
        if kind in (_STRING, _ARRAY):
            for _ in range(count):
                if kind == _STRING:
                    self._skip(self.read_u64())
                else:
                    self.skip_values(self.read_u32(), self.read_u64())
        else:
            self._skip(_SCALAR_BYTES[kind] * count)

    def _skip(self, length: int) -> None:
        if length > self._size:
            raise ValueError("a value is longer than the file")
        self.file.seek(length, 1)


def _measure(header: _Header, path: Path) -> int:
    """How long the header says that the file is."""
    from gguf import GGML_QUANT_SIZES

    if header.read_u32() < 2:
        raise InvalidInputError(f"{path} is in a GGUF format too old for llama-server.")
    tensor_count, key_count = header.read_u64(), header.read_u64()
    alignment, keys = _DEFAULT_ALIGNMENT, set()
    for _ in range(key_count):
        key, kind = header.read_name(), header.read_u32()
        if not key:
            raise ValueError("a key has no name")
        keys.add(key)
        if key == b"general.alignment" and kind == _UINT32:
            alignment = header.read_u32()
        else:
            header.skip_values(kind)
    if b"tokenizer.ggml.model" not in keys:
        raise InvalidInputError(f"{path} is a GGUF file, but not a language model: no vocabulary.")
    sizes = {int(kind): size for kind, size in GGML_QUANT_SIZES.items()}
    data_bytes = 0
    for _ in range(tensor_count):
        header.read_name()
        shape = [header.read_u64() for _ in range(min(header.read_u32(), _MOST_DIMENSIONS))]
        # A kind of tensor that is newer than the gguf package is taken on trust.
        block_length, block_bytes = sizes.get(header.read_u32(), (1, 0))
        end = header.read_u64() + math.prod(shape) // block_length * block_bytes
        data_bytes = max(data_bytes, end)
    return math.ceil(header.file.tell() / alignment) * alignment + data_bytes
