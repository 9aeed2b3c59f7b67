"""What a lecture has besides its title and its clips."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Card:
    """A slide of the lecturer's own."""

    name: str
    heading: str
    lines: tuple[str, ...] = ()
    image: Path | None = None
    say: str | None = None  # in place of its heading and lines


@dataclass(frozen=True)
class Purpose:
    """A short lecture's aim and closing question, as messages that are not yet translated."""

    aim: str
    spoken_aim: str
    question: tuple[str, ...]
    about: str  # the chapter whose picture goes with the question
    is_a_sequel: bool = True  # to a lecture that has shown the loop


@dataclass(frozen=True)
class Outline:
    subtitle: str = ""
    cards: tuple[tuple[int, Card], ...] = ()  # each with the number of clips before it
    purpose: Purpose | None = None

    def cards_after(self, clips: int) -> list[Card]:
        return [card for before, card in self.cards if before == clips]


PLAIN = Outline()
