import asyncio
import sys
from asyncio.subprocess import PIPE

import psutil
import pytest
from support.engine import is_alive, until

from kreo.desktop.children import run_child

SLEEPER = "import os, time; print(os.getpid(), flush=True); time.sleep(300)"
WRAPPER = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SLEEPER!r}])"
PARENT = f"""
import asyncio, os, sys, threading, time
from kreo.desktop.children import run_child

async def start():
    global held
    held = run_child([sys.executable, "-c", {WRAPPER!r}], stdout=asyncio.subprocess.PIPE)
    child = await held.__aenter__()
    return child.pid, int(await child.stdout.readline())

pids, loop = [], asyncio.new_event_loop()
thread = threading.Thread(target=lambda: pids.extend(loop.run_until_complete(start())))
thread.start()
thread.join()
print(os.getpid(), *pids, flush=True)
time.sleep(300)
"""


async def test_a_child_talks_through_its_pipes():
    command = [sys.executable, "-c", "print(input().upper())"]
    async with run_child(command, stdin=PIPE, stdout=PIPE) as child:
        child.stdin.write(b"hello\n")
        assert (await child.stdout.readline()).strip() == b"HELLO"
        assert await child.wait() == 0


async def test_leaving_ends_the_child_and_its_children_and_nobody_else():
    async with run_child([sys.executable, "-c", SLEEPER]) as bystander:
        async with run_child([sys.executable, "-c", WRAPPER], stdout=PIPE) as child:
            grandchild = int(await child.stdout.readline())
        assert child.returncode is not None
        await until(lambda: not is_alive(grandchild))
        assert is_alive(bystander.pid)


async def test_unread_output_does_not_hold_up_leaving():
    flood = [sys.executable, "-c", "while True: print('x' * 100_000)"]
    async with run_child(flood, stdout=PIPE) as child:
        await child.stdout.readexactly(1_000_000)
        await asyncio.sleep(0.1)
    assert child.returncode is not None


async def test_children_outlive_the_thread_that_started_them_but_not_a_killed_parent():
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, stdout=PIPE)
    parent_pid, *family = map(int, (await parent.stdout.readline()).split())
    try:
        assert [is_alive(pid) for pid in family] == [True, True]
    finally:
        psutil.Process(parent_pid).kill()
    await until(lambda: not any(map(is_alive, family)))
    await parent.communicate()


async def test_a_missing_program_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        async with run_child([tmp_path / "absent.exe"]):
            pass


@pytest.mark.parametrize("steps", range(1, 8))
async def test_cancelling_at_any_moment_of_the_start_leaves_nothing(steps):
    async def hold():
        async with run_child([sys.executable, "-c", WRAPPER], stdout=PIPE):
            await asyncio.Event().wait()

    before = set(psutil.Process().children())
    task = asyncio.create_task(hold())
    for _ in range(steps):
        await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert set(psutil.Process().children()) <= before
