from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        bounds = (("at most", self.at_most), ("at least", self.at_least))
        target = "".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        verdict = "  MISSED" if self.missed else ""
        return f"{self.name:64}{self.value:9.2f} {self.unit:6}{target}{verdict}".rstrip()
