"""A ruling, as the table and other programs see it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from lyric_corpus._song import Song

Verdict = Literal["accept", "reject", "ask"]
BEST_FIRST: tuple[Verdict, ...] = ("accept", "ask", "reject")
Reason = Literal[
    "no_voice", "late", "not_sung", "too_few_words", "no_trigger", "song_used", "unknown_song", "unsure", "ok"
]
ChipReason = Literal["foul", "wrong_guess", "said_before"]  # the chip game has these as well


@dataclass(frozen=True)
class Lyric:
    """The lines that were sung. `five_words` and `trigger` are (start, end) positions in `text`."""

    text: str
    five_words: tuple[int, int] | None = None
    trigger: tuple[int, int] | None = None


@dataclass(frozen=True, kw_only=True)
class Ruling:
    ruling: Verdict
    reason: Reason | ChipReason
    explanation: str  # for the table, in plain words
    heard: str = ""
    song: Song | None = None
    lyric: Lyric | None = None
    default: Literal["accept", "reject"] | None = None  # for a question: its answer if the table gives none
    onset_s: float | None = None
    seconds: float = 0.0
    confidence: float | None = None  # that the verdict, or a question's default, is right about the singing

    def to_dict(self) -> dict[str, Any]:
        """What `judge check --json` prints."""
        return {
            "ruling": self.ruling,
            "reason": self.reason,
            "heard": self.heard,
            "song": self.song and {"id": self.song.id, "title": self.song.title, "artist": self.song.artist},
            "onset_s": None if self.onset_s is None else round(self.onset_s, 2),
            "seconds": round(self.seconds, 3),
            "explanation": self.explanation,
            "lyric": self.lyric and asdict(self.lyric),
            "default": self.default,
            "confidence": None if self.confidence is None else round(self.confidence, 3),
        }
