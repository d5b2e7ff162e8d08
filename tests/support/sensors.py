"""A computer whose readings the test sets, watched by a manager that doesn't dawdle."""

from kreo.resources.readings import Program, Readings, Screen

PLAYING = Readings({7: Program.named("eldenring.exe")}, Screen(7, True, True))


class FakeSensors:
    has_looked = True

    def __init__(self, monkeypatch):
        self.readings = Readings({})
        self.reads = 0
        monkeypatch.setattr("kreo.resources.manager.Sensors", lambda *_: self)
        monkeypatch.setattr("kreo.resources.manager.TICK_S", 0.02)
        monkeypatch.setattr("kreo.agent.late_answers.LOOK_EVERY_S", 0.02)

    def start_game(self):
        self.readings = PLAYING

    def end_game(self):
        self.readings = Readings({})

    def read(self):
        self.reads += 1
        if isinstance(self.readings, Exception):
            raise self.readings
        return self.readings

    def close(self):
        pass
