"""A loopback stand-in for the model hub and for llama.cpp's releases, with what they hold."""

import hashlib
import io
import json
import sys
import tarfile
import tempfile
import threading
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import gguf
import numpy as np
import pytest

from kreo.engine.install import releases
from kreo.engine.install.catalogue import STARTER
from kreo.engine.install.machine import Machine
from kreo.speech.install.catalogue import RECOGNISER, VOICES, VOICES_REPOSITORY

needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are sh scripts")

PLAIN_MACHINE = Machine("linux", "x64", 16 << 30)
_LARGE_FILES = (".gguf", ".safetensors", ".onnx")


class Hub:
    def __init__(self):
        self.address = ""
        self.files = {}
        self.statuses = {}
        """By a part of the path."""
        self.requests = []
        """(method, path, Range header)"""
        self.honours_ranges = True
        self.garbles = False
        self.drop_after = []
        """Each body in turn breaks off after so many bytes."""
        self.hold_after = None
        """Bodies pause after so many bytes, until `release` is set."""
        self.release = threading.Event()

    def add(self, repository, name, content):
        self.files[f"/{repository}/resolve/main/{name}"] = content

    def add_starter(self):
        for name, content in make_weights()[0].items():
            self.add(STARTER.repository, name, content)

    def add_embedder(self):
        self.add("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", b"weights" * 100)
        self.add("Xenova/all-MiniLM-L6-v2", "tokenizer.json", b"{}")

    def add_voice(self):
        for name in RECOGNISER.files:
            self.add(RECOGNISER.repository, name, name.encode() * 100)
        for voice in VOICES:
            self.add(VOICES_REPOSITORY, voice.hub_path, voice.id.encode() * 100)
            self.add(VOICES_REPOSITORY, f"{voice.hub_path}.json", b"{}")

    def add_release(self, archives, path=f"tags/{releases.TESTED_TAG}"):
        assets = []
        for name, content in archives.items():
            self.files[f"/assets/{name}"] = content
            digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
            url = f"{self.address}/assets/{name}"
            assets.append(
                {"name": name, "size": len(content), "digest": digest, "browser_download_url": url}
            )
        self.files[f"/releases/{path}"] = json.dumps({"tag_name": "b1", "assets": assets}).encode()

    def ranges(self):
        """What each request for a large file asked for."""
        gets = [request for request in self.requests if request[0] == "GET"]
        return [asked for _, path, asked in gets if path.startswith("/storage")]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server.hub, unquote(self.path)
        hub.requests.append((self.command, path, self.headers["Range"]))
        content = hub.files.get(path.removeprefix("/storage"))
        if status := next((code for part, code in hub.statuses.items() if part in path), None):
            self._answer(status)
        elif path.startswith("/api/models/"):
            prefix = f"{path.removeprefix('/api/models')}/resolve/main/"
            names = [name.removeprefix(prefix) for name in hub.files if name.startswith(prefix)]
            listing = json.dumps({"siblings": [{"rfilename": name} for name in names]})
            self._answer(200 if names else 401, listing.encode())
        elif content is None:
            self._answer(404)
        elif path.endswith(_LARGE_FILES) and not path.startswith("/storage"):
            headers = {
                "Location": f"/storage{quote(path)}",
                "X-Linked-Size": len(content),
                "X-Linked-ETag": f'"{hashlib.sha256(content).hexdigest()}"',
            }
            self._answer(302, headers=headers)
        else:
            self._send_file(hub, content)

    do_HEAD = do_GET  # noqa: N815

    def _send_file(self, hub, content):
        blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
        headers, start = {"ETag": f'"{blob}"'}, 0
        if self.headers["Range"] and hub.honours_ranges:
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        body = content[start:-1] + b"?" if hub.garbles else content[start:]
        self._answer(206 if start else 200, headers=headers | {"Content-Length": len(body)})
        if self.command == "GET":
            body = body[: hub.drop_after.pop(0)] if hub.drop_after else body
            pause = hub.hold_after or len(body)
            with suppress(ConnectionError):
                self.wfile.write(body[:pause])
                if body[pause:] and hub.release.wait(30):
                    self.wfile.write(body[pause:])

    def _answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if body:
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serve_hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        hub = server.hub = Hub()
        hub.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.release.set()
            server.shutdown()


@contextmanager
def isolate_setup(monkeypatch, folder):
    """Set-up sees only the stand-in, a machine without graphics, and `folder` as all of PATH."""
    folder.mkdir()
    with serve_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.setenv("PATH", str(folder))
        for variable in ("MAMBA_EXE", "CONDA_EXE"):
            monkeypatch.delenv(variable, raising=False)
        monkeypatch.setattr(releases, "RELEASES_URL", f"{hub.address}/releases")
        monkeypatch.setattr("kreo.engine.install.server.inspect_machine", lambda: PLAIN_MACHINE)
        yield hub


def make_gguf(rows=2048, *, vocabulary=True):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "made.gguf")
        writer = gguf.GGUFWriter(path, "llama")
        if vocabulary:
            writer.add_tokenizer_model("gpt2")
            writer.add_token_list(["a", "b"])
            writer.add_token_types([1, 1])
        writer.add_tensor("token_embd.weight", np.arange(rows * 32, dtype="f4").reshape(-1, 32))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        return path.read_bytes()


def make_weights(dtype="BF16"):
    """A tiny model laid out as the starter's publisher does it: its files, and its tensors."""
    shapes = {
        "model.embed_tokens.weight": (1500, 32),
        "model.norm.weight": (32,),
        "model.layers.0.self_attn.q_proj.weight": (32, 32),
        "model.layers.0.self_attn.k_proj.weight": (16, 32),
    }
    random = np.random.default_rng(1)
    header, data, tensors = {"__metadata__": {}}, b"", {}
    for name, shape in shapes.items():
        # Sixteenths below 8 are exact in bfloat16.
        tensors[name] = (random.integers(-127, 128, shape) / 16).astype("<f4")
        bits = (tensors[name].view("<u4") >> 16).astype("<u2").tobytes()
        offsets = [len(data), len(data) + len(bits)]
        header[name] = {"dtype": dtype, "shape": shape, "data_offsets": offsets}
        data += bits
    documents = {
        "config.json": {
            "num_hidden_layers": 1,
            "num_attention_heads": 4,
            "num_key_value_heads": 2,
            "max_position_embeddings": 64,
            "hidden_size": 32,
            "intermediate_size": 32,
            "vocab_size": 3,
            "rope_theta": 10000,
            "rms_norm_eps": 1e-5,
            "bos_token_id": 0,
            "eos_token_id": 0,
            "pad_token_id": 0,
        },
        "tokenizer.json": {
            "added_tokens": [{"id": 0, "special": True}],
            "model": {"vocab": {"é": 2, "<end>": 0, "a": 1}, "merges": [["a", "é"], "a a"]},
        },
        "tokenizer_config.json": {"unk_token": "<end>", "chat_template": "{{ messages }}"},
    }
    files = {name: json.dumps(document).encode() for name, document in documents.items()}
    head = json.dumps(header).encode()
    files["model.safetensors"] = len(head).to_bytes(8, "little") + head + data
    return files, tensors


def server_script(device="BLAS: MKL (0 MiB, 0 MiB free)"):
    return f"#!/bin/sh\necho 'Available devices:'\necho '  {device}'\n"


BROKEN_SCRIPT = "#!/bin/sh\necho 'libgomp.so.1 is missing' >&2\nexit 127\n"


def write_program(path, script):
    path.write_text(script, encoding="utf-8")
    path.chmod(0o755)
    return path


def make_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def make_tar(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()
