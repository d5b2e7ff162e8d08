import os
import shutil
import subprocess
import sys

from support import real_parts


def test_the_clients_types_match_the_api():
    script = real_parts.client_packages().parent / "tooling" / "generate-types.mjs"
    check = subprocess.run(
        [shutil.which("node") or "node", script, "--check"],
        env=os.environ | {"PYTHON": sys.executable},
        capture_output=True,
        encoding="utf-8",
    )
    assert check.returncode == 0, check.stderr
