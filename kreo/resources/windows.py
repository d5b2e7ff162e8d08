"""What only Windows can tell: who has the screen, and each program's share of the GPU."""

import ctypes
import sys
import weakref
from ctypes import byref, wintypes

from kreo.resources.readings import Screen

assert sys.platform == "win32"

# Handles of our own, so that the argument types set here reach no other module.
_user32 = ctypes.WinDLL("user32")
_kernel32 = ctypes.WinDLL("kernel32")
_shell32 = ctypes.WinDLL("shell32")

_user32.GetForegroundWindow.restype = wintypes.HWND
_user32.GetWindowThreadProcessId.argtypes = (wintypes.HWND, wintypes.LPDWORD)
_user32.GetWindowRect.argtypes = (wintypes.HWND, wintypes.LPRECT)
_user32.MonitorFromWindow.argtypes = (wintypes.HWND, wintypes.DWORD)
_user32.MonitorFromWindow.restype = wintypes.HMONITOR
_user32.GetMonitorInfoW.argtypes = (wintypes.HMONITOR, wintypes.LPVOID)
_kernel32.OpenProcess.restype = wintypes.HANDLE
_kernel32.CloseHandle.argtypes = (wintypes.HANDLE,)
_kernel32.QueryFullProcessImageNameW.argtypes = (
    wintypes.HANDLE,
    wintypes.DWORD,
    wintypes.LPWSTR,
    wintypes.LPDWORD,
)

# The state before it, "busy", is also set by any full-screen window, and by overlays for ever.
_QUNS_RUNNING_D3D_FULL_SCREEN = 3
_MONITOR_DEFAULTTONEAREST = 2
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_PDH_FMT_DOUBLE = 0x200
_PDH_MORE_DATA = 0x800007D2
_PDH_VALID = (0, 1)


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("whole", wintypes.RECT),
        ("work_area", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


class _CounterValue(ctypes.Structure):
    _fields_ = (("status", wintypes.DWORD), ("number", ctypes.c_double))


class _CounterItem(ctypes.Structure):
    _fields_ = (("instance", wintypes.LPWSTR), ("value", _CounterValue))


def read_screen() -> Screen:
    window = _user32.GetForegroundWindow()
    if not window:
        return Screen()
    pid, state = wintypes.DWORD(), ctypes.c_int()
    _user32.GetWindowThreadProcessId(window, byref(pid))
    is_covered = _covers_monitor(window)
    if is_covered:
        _shell32.SHQueryUserNotificationState(byref(state))
    return Screen(pid.value or None, is_covered, state.value == _QUNS_RUNNING_D3D_FULL_SCREEN)


def _covers_monitor(window: int) -> bool:
    frame, info = wintypes.RECT(), _MonitorInfo(size=ctypes.sizeof(_MonitorInfo))
    monitor = _user32.MonitorFromWindow(window, _MONITOR_DEFAULTTONEAREST)
    if not (
        _user32.GetWindowRect(window, byref(frame))
        and _user32.GetMonitorInfoW(monitor, byref(info))
    ):
        return False
    whole = info.whole
    margins = (
        whole.left - frame.left,
        whole.top - frame.top,
        frame.right - whole.right,
        frame.bottom - whole.bottom,
    )
    # Display scaling rounds the two rectangles separately.
    return bool(min(margins) >= -1)


def read_program_path(pid: int) -> str | None:
    """This needs so little access that protected games allow it."""
    process = _kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
    if not process:
        return None
    try:
        path = ctypes.create_unicode_buffer(1024)
        size = wintypes.DWORD(len(path))
        is_read = _kernel32.QueryFullProcessImageNameW(process, 0, path, byref(size))
        return path.value if is_read else None
    finally:
        _kernel32.CloseHandle(process)


class Counter:
    """One performance counter, by its English path. It raises OSError where there is none."""

    def __init__(self, path: str) -> None:
        self._pdh = ctypes.WinDLL("pdh")
        self._query, self._counter = wintypes.HANDLE(), wintypes.HANDLE()
        _check(self._pdh.PdhOpenQueryW(None, None, byref(self._query)))
        weakref.finalize(self, self._pdh.PdhCloseQuery, self._query).atexit = False
        _check(self._pdh.PdhAddEnglishCounterW(self._query, path, None, byref(self._counter)))
        # A rate is the difference between two collections.
        _check(self._pdh.PdhCollectQueryData(self._query))

    def read(self) -> list[tuple[str, float]]:
        _check(self._pdh.PdhCollectQueryData(self._query))
        size, count = wintypes.DWORD(), wintypes.DWORD()
        arguments = (self._counter, _PDH_FMT_DOUBLE, byref(size), byref(count))
        _check(self._pdh.PdhGetFormattedCounterArrayW(*arguments, None), _PDH_MORE_DATA)
        buffer = ctypes.create_string_buffer(size.value)
        _check(self._pdh.PdhGetFormattedCounterArrayW(*arguments, buffer))
        items = (_CounterItem * count.value).from_buffer(buffer)
        return [(one.instance, one.value.number) for one in items if one.value.status in _PDH_VALID]


def _check(status: int, also_good: int = 0) -> None:
    if (code := status & 0xFFFFFFFF) not in (0, also_good):
        raise OSError(code, "The performance counters refused")
