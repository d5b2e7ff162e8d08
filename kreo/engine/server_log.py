"""What llama-server prints, and what that says about why it ended."""

import asyncio
import logging
import re
from pathlib import Path

from kreo.engine.server import Recovery, ServerDownError

_KEPT_BYTES = 64 * 1024
# An old warning about memory says nothing of why a server ended much later.
_TELLING_LINES = 40

_REINSTALL = "Run `kreo setup model` to install one that suits this computer."
_MISSING_LIBRARY = f"llama-server lacks a library that it needs. {_REINSTALL}"
_WRONG_PROCESSOR = f"This llama-server was built for another processor. {_REINSTALL}"

# The first match wins, so a cause stands before the general failure that follows from it.
_CAUSES = (
    (
        r"couldn't bind|address already in use",
        "Another program took the model's port.",
        Recovery.RESTART,
    ),
    (
        r"out of memory|OutOf(Device|Host)Memory|(failed|unable) to allocate|bad_alloc",
        "The model ran out of memory. Close other programs, choose a smaller model, "
        "or lower model.context_tokens or model.gpu_layers.",
        Recovery.RESTART,
    ),
    (
        r"CUDA error|DeviceLost|driver version is insufficient",
        "The graphics driver failed. Update it, or set model.gpu_layers to 0.",
        Recovery.RESTART,
    ),
    (
        r"unknown (model architecture|pre-tokenizer)|invalid argument: -|unknown argument",
        f"This llama-server is too old for the model. {_REINSTALL}",
        Recovery.NONE,
    ),
    (
        r"error while loading shared|Library not loaded|version `\w+_[\d.]+' not found",
        _MISSING_LIBRARY,
        Recovery.NONE,
    ),
    (
        r"invalid magic|not within the file bounds|failed to (load model|read magic)",
        "The model file is damaged, or isn't a GGUF chat model. "
        "Download it again with `kreo setup model`, or choose another.",
        Recovery.NONE,
    ),
)
_MISSED_GPU = re.compile(
    rb"failed to initialize (CUDA|ROCm)|ggml_vulkan: No devices found|offloaded 0/\d+ layers"
)
_EXIT_CAUSES = {
    -4: _WRONG_PROCESSOR,  # SIGILL
    0xC000001D: _WRONG_PROCESSOR,
    0xC0000135: "llama-server lacks a DLL. Install Microsoft's Visual C++ Redistributable, "
    "or run `kreo setup model` again.",
    0xC0E90002: f"Windows blocked this llama-server. {_REINSTALL}",
}


class ServerLog:
    """Only what is printed while loading is saved or quoted: later lines can hold a message."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._output = b""
        self._loading = True

    async def follow(self, output: asyncio.StreamReader) -> None:
        while chunk := await output.read(_KEPT_BYTES):
            self._output = (self._output + chunk)[-_KEPT_BYTES:]

    def tells_of_missed_gpu(self) -> bool:
        return bool(_MISSED_GPU.search(self._output))

    def end_loading(self) -> None:
        if not self._loading:
            return
        self._loading = False
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self._output)
        except OSError as error:
            logging.getLogger(__name__).warning("%s can't be written: %s", self._path, error)
        self._output = b""

    def explain_exit(self, code: int) -> ServerDownError:
        if code in _EXIT_CAUSES:
            return ServerDownError(_EXIT_CAUSES[code], Recovery.NONE)
        lines = self._output.decode(errors="replace").strip().splitlines()[-_TELLING_LINES:]
        for pattern, reason, recovery in _CAUSES:
            # A server that has loaded once can do so again.
            is_possible = self._loading or recovery is Recovery.RESTART
            if is_possible and re.search(pattern, "\n".join(lines), re.IGNORECASE):
                return ServerDownError(reason, recovery)
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        if not self._loading:
            return ServerDownError(f"The model crashed ({how}).", Recovery.RESTART)
        errors = [line for line in lines if re.search(r"error|fail", line, re.IGNORECASE)]
        quote = f": “{(errors or lines)[-1].strip()[:200]}”" if lines else ""
        return ServerDownError(
            f"llama-server ended while starting ({how}){quote}. Its log is {self._path}.",
            Recovery.RESTART,
        )
