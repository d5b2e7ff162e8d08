"""Ties a child's life to Kreo's on Windows, with a job that is killed when its handle closes."""

import ctypes
import subprocess
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from ctypes import wintypes

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_KILL_ON_JOB_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x400
_EXTENDED_LIMIT_INFORMATION = 9
_TERMINATE_SET_QUOTA_AND_RESUME = 0x1 | 0x100 | 0x800
_FAIL_CRITICAL_ERRORS = 0x1

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_kernel.OpenProcess.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_sizes", ctypes.c_size_t * 4),
    )


@asynccontextmanager
async def open_family(spawn: Callable[..., Awaitable[Process]]) -> AsyncIterator[Process]:
    # Children inherit this: one that lacks a DLL exits, where it would wait on a dialog.
    _kernel.SetErrorMode(_kernel.GetErrorMode() | _FAIL_CRITICAL_ERRORS)
    job = wintypes.HANDLE(_check(_kernel.CreateJobObjectW(None, None)))
    try:
        limits = _ExtendedLimits()
        limits.basic.flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        _check(
            _kernel.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )
        # Suspended, so that it can't start a child of its own before it is in the job.
        process = await spawn(creationflags=subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED)
        try:
            _join_and_resume(job, process.pid)
        except OSError:
            process.kill()
            raise
        yield process
    finally:
        _kernel.CloseHandle(job)


def _join_and_resume(job: wintypes.HANDLE, pid: int) -> None:
    handle = wintypes.HANDLE(_check(_kernel.OpenProcess(_TERMINATE_SET_QUOTA_AND_RESUME, 0, pid)))
    try:
        _check(_kernel.AssignProcessToJobObject(job, handle))
        if ctypes.WinDLL("ntdll").NtResumeProcess(handle):
            raise OSError("Windows wouldn't let it run")
    finally:
        _kernel.CloseHandle(handle)


def _check(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
