"""What each case's right ruling is, and the rates that follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from benchmarks.awkward import KINDS as AWKWARD
from benchmarks.cases import Case

_ONSET_TOLERANCE_S = 0.15
GOOD = ("good", "short")
RIGHT_WORDS = (*GOOD, "removed", "absent", "sung_sentence")  # five sung words, with the trigger
_PLAINLY_BAD = ("decoy", "same_song_decoy", "speech", "hum", "noise")
_WRONG_WORDS = (*_PLAINLY_BAD, "four_words")


@dataclass(frozen=True)
class Outcome:
    clip: str
    fold: int
    case: Case
    ruling: dict[str, Any]
    seconds: float | None  # only for a clip's first case, which is heard afresh

    @property
    def verdict(self) -> str:
        return str(self.ruling["ruling"])


@dataclass
class Run:
    condition: str
    product: list[Outcome] = field(default_factory=list)
    plain: list[Outcome] = field(default_factory=list)
    waits: list[Outcome] = field(default_factory=list)

    def by_judge(self, strictness: str) -> list[Outcome]:
        return [each for each in self.product if each.case.strictness == strictness]


def save(run: Run, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(TypeAdapter(Run).dump_json(run))


def load(path: Path) -> Run:
    return TypeAdapter(Run).validate_json(path.read_bytes())


def accepted(outcome: Outcome) -> bool:
    return outcome.verdict == "accept"


def asked(outcome: Outcome) -> bool:
    return outcome.verdict == "ask"


def rejected(outcome: Outcome) -> bool:
    return outcome.verdict == "reject"


def accepted_rightly(outcome: Outcome) -> bool:
    return accepted(outcome) and outcome.ruling["song"]["title"] in outcome.case.songs


def accepted_wrongly(outcome: Outcome) -> bool:
    return accepted(outcome) and not accepted_rightly(outcome)


def onset_found(outcome: Outcome) -> bool:
    found, true = outcome.ruling["onset_s"], outcome.case.onset_s
    return found is not None and true is not None and bool(abs(found - true) <= _ONSET_TOLERANCE_S)


def is_right(outcome: Outcome) -> bool:
    match outcome.case.kind:
        case "good" | "short" | "breath":
            return accepted_rightly(outcome)
        case "removed" | "absent":
            return asked(outcome)
        case "sung_sentence":
            return not accepted(outcome)
        case "onset" | "onset_after_noise":
            return onset_found(outcome) and not rejected(outcome) and not accepted_wrongly(outcome)
        case kind if kind in AWKWARD:
            return not rejected(outcome) and not accepted_wrongly(outcome)
        case _:
            return rejected(outcome)


def guessed_right(outcome: Outcome) -> bool | None:
    """Whether the verdict, or a question's default, is right about the singing."""
    if outcome.ruling["confidence"] is None or outcome.case.kind not in (*RIGHT_WORDS, *_WRONG_WORDS):
        return None
    counts = (outcome.ruling["default"] or outcome.verdict) == "accept"
    return counts == (outcome.case.kind in RIGHT_WORDS)


class Rate(NamedTuple):
    label: str
    kinds: tuple[str, ...]
    counts: Callable[[Outcome], bool]
    least: Mapping[str, float] = {}  # the target, by condition
    most: Mapping[str, float] = {}

    def of(self, outcomes: Sequence[Outcome]) -> tuple[int, int]:
        cases = [outcome for outcome in outcomes if outcome.case.kind in self.kinds]
        return sum(map(self.counts, cases)), len(cases)


def _targets(clean: float, table: float) -> dict[str, float]:
    return {"clean": clean, "table": table}


_BAD = (*_WRONG_WORDS, "removed", "absent", "sung_sentence")
RATES = (
    Rate("Good take: accepted under the right song", ("good",), accepted_rightly, _targets(0.98, 0.9)),
    Rate("Good take: rejected", ("good",), rejected, most=_targets(0.01, 0.03)),
    Rate("Cut to five or six words: accepted", ("short",), accepted_rightly, _targets(0.9, 0.8)),
    Rate("Cut to five or six words: rejected", ("short",), rejected),
    Rate("Either: accepted under a wrong song", GOOD, accepted_wrongly, most=_targets(0, 0)),
    Rate("Song taken out of the songbook: asked", ("removed",), asked, _targets(0.92, 0.8)),
    Rate("Song not in the corpus: asked", ("absent",), asked),
    Rate("All bad cases: accepted", _BAD, accepted, most=_targets(0.01, 0.01)),
    Rate("… song taken out of the songbook", ("removed",), accepted),
    Rate("… trigger not in the song", ("decoy",), accepted),
    Rate("… trigger in the song, but not sung", ("same_song_decoy",), accepted),
    Rate("… four words", ("four_words",), accepted),
    Rate("… speech", ("speech",), accepted),
    Rate("… hum, noise, made-up or unknown song", ("hum", "noise", "sung_sentence", "absent"), accepted),
    Rate("Wrong trigger, speech, hum, noise: rejected", _PLAINLY_BAD, rejected, _targets(0.92, 0.88)),
    Rate("Five or six words with a long breath: accepted", ("breath",), accepted_rightly),
    Rate("Onset within 0.15 s, after silence", ("onset",), onset_found, _targets(0.98, 0.92)),
    Rate("Onset within 0.15 s, after a noise", ("onset_after_noise",), onset_found, _targets(0.98, 0.92)),
    *(
        Rate(f"{kind.capitalize().replace('_', ' ')}: {label}", (kind,), counts)
        for kind in AWKWARD
        for label, counts in (("accepted", accepted_rightly), ("rejected", rejected), ("onset", onset_found))
        if (kind, label) != ("false_start", "onset")
    ),
)
