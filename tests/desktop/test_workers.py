"""What the embedder's tests can't provoke: a worker that prints, and one that hangs."""

import pytest

from kreo.desktop.workers import Worker, WorkerError

MODULE = """
import time
from kreo.desktop.workers import serve_jobs

serve_jobs(lambda job: time.sleep(600) if job == "hang" else print("noise") or [job])
"""


def make_worker(folder, monkeypatch, job_seconds):
    (folder / "echo_worker.py").write_text(MODULE, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    limits = {"idle_seconds": 60, "job_seconds": job_seconds}
    return Worker("echo_worker", [], log=folder / "echo.log", failure="It is broken.", **limits)


async def test_what_a_worker_prints_goes_to_its_log(tmp_path, monkeypatch):
    worker = make_worker(tmp_path, monkeypatch, 60)
    assert await worker.submit("猫" * 100_000) == ["猫" * 100_000]
    await worker.close()
    assert (tmp_path / "echo.log").read_text(encoding="utf-8") == "noise\n"


async def test_a_hung_worker_is_ended_and_the_jobs_behind_it_are_refused(tmp_path, monkeypatch):
    worker = make_worker(tmp_path, monkeypatch, 0.3)
    for answer in [worker.submit("hang"), worker.submit("hello")]:
        with pytest.raises(WorkerError, match="It is broken"):
            await answer
    assert (worker.is_resting, worker.pid) == (True, None)
    await worker.close()
