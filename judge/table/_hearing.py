"""What the pipeline asks of a game's own way of listening."""

from abc import ABC, abstractmethod
from typing import Protocol

from judge.audio._chunks import Samples
from judge.games._moves import Move
from judge.hearing._whisper import Whisper
from judge.table._voices import Voices


class Listening(Protocol):
    """Turns the sound of a room into moves."""

    position: int

    @property
    def words(self) -> str: ...

    @property
    def is_singer_finishing(self) -> bool: ...

    def hear(self, block: Samples) -> None: ...

    def use_spare_time(self) -> None: ...

    def cut(self) -> None: ...


class Hearing(ABC):
    listener: Listening
    voices: Voices

    @abstractmethod
    def use_larger(self, larger: Whisper | None) -> None:
        """The model for takes in doubt, which may arrive in mid-game."""

    def with_evidence(self, tapped: Move) -> Move:
        return tapped

    def follow(self) -> None:
        """After each block of sound, and each tap."""
        self.voices.follow()
