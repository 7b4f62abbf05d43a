"""What a game needs of its source of sound."""

from collections.abc import Iterator
from typing import Protocol, Self

from judge.audio._browser import BrowserLink
from judge.audio._chunks import Samples
from judge.audio._speaker import Speaker

LONGEST_WAIT_S = 0.2  # for a chunk, so that whoever reads them can attend to keys too


class LiveSource(Protocol):
    """Runs from `with` until `close`, however far its reader lags. Any thread may use the properties."""

    @property
    def speaker(self) -> Speaker: ...

    @property
    def browser(self) -> BrowserLink:
        """For the host's pages, which stand in for a microphone or a loudspeaker."""

    @property
    def name(self) -> str: ...

    @property
    def level(self) -> float:
        """The latest sound's RMS, for a meter."""

    @property
    def has_signal(self) -> bool:
        """Whether it has ever given anything but the exact zeros of a muted microphone."""

    @property
    def warning(self) -> str:
        """What to do about a microphone that clips or is too quiet, or a room that is too loud."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def is_quiet(self) -> bool:
        """Whether the judge can speak now without talking over anyone."""

    @property
    def now_s(self) -> float:
        """The live position in the stream. It is never behind the chunks given out, and never runs back."""

    @property
    def lost_s(self) -> float:
        """How much sound was missed."""

    @property
    def ended_s(self) -> float | None:
        """A recording's length, once all of it has been given out."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *_: object) -> None: ...

    def __iter__(self) -> Iterator[Samples]:
        """A chunk is empty when nothing has come for `LONGEST_WAIT_S`."""

    def close(self) -> None:
        """Ends the iteration at once. Any thread may call it, any number of times."""
