"""Which of the things that have fired are said aloud, and in what words."""

from collections.abc import Sequence

from kreo.config.configuration import Configuration
from kreo.domain import clock
from kreo.domain.tasks import InboxEntry
from kreo.notices.composing import compose_announcement, may_be_announced
from kreo.speech.install.files import find_voice_files
from kreo.voice.attendance import is_away


class Announcements:
    """An extra to the toast and the inbox, so one that can't be said is not tried again."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._waiting: list[InboxEntry] = []

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def offer(self, entries: Sequence[InboxEntry], *, is_with_user: bool) -> None:
        settings, now = self._configuration.settings, clock.now()
        if settings.voice.announce and find_voice_files(self._configuration.home, settings):
            away = not is_with_user and is_away()
            self._waiting += [
                entry for entry in entries if may_be_announced(entry, settings, now, away=away)
            ]

    def take(self) -> str:
        entries, self._waiting = self._waiting, []
        return compose_announcement(entries)
