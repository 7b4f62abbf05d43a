"""One team's turn: its try against the spin timer, and then the steal."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from judge.games.chips._deck import Category, Item
from judge.ruling._ruling import Ruling

Stage = Literal["spin", "steal"]


@dataclass(frozen=True)
class Clock:
    opens_s: float  # words count from here
    starts_s: float  # it runs from here
    buzzer_s: float
    has_buzzed: bool = False
    cut_s: float | None = None  # when a right answer or a foul stopped it

    @property
    def is_running(self) -> bool:
        return not self.has_buzzed and self.cut_s is None


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A guess, or words that may be the clue-giver's. A clue that does not stand is a foul."""

    kind: Literal["guess", "clue"]
    stage: Stage
    onset_s: float
    ruling: Ruling  # it never quotes the words, which may hold the answer
    stands: bool | None  # None while it is in question
    id: int = 0
    heard: str = ""
    answer: int | None = None  # of a guess; None for one that is not listed
    words: int = 0  # of a clue, towards the seven
    is_garbled: bool = False  # of a clue: it may have been a word shorter
    is_doubtful: bool = False  # of a clue: it may be another's voice
    is_shown: bool = False

    @property
    def as_it_stands(self) -> bool:
        """A clue in question is fair by default."""
        if self.stands is None:
            return self.kind == "clue" or self.ruling.default == "accept"
        return self.stands


@dataclass(frozen=True)
class Progress:
    """Where a stage's attempts lead, taken in the order in which they began."""

    ticks: tuple[Attempt, ...] = ()  # different right answers
    repeats: tuple[Attempt, ...] = ()  # right, and given before
    end: Attempt | None = None  # the winning guess or the foul
    doubts: tuple[Attempt, ...] = ()  # the questions that could change the outcome

    @property
    def is_won(self) -> bool:
        return self.end is not None and self.end.kind == "guess" and not self.doubts

    @property
    def foul(self) -> Attempt | None:
        return self.end if self.end and self.end.kind == "clue" and not self.doubts else None


@dataclass(frozen=True, kw_only=True)
class Turn:
    team: str
    rival: str  # the team to the right, which may steal
    giver: str | None  # None where the team's members are not named
    roll: int
    colour: int
    chips: tuple[int, ...]  # places in the deck, from the top down
    category: Category
    item: Item  # for the clue-giver alone, until the turn is over
    rolled_s: float
    spin: Clock | None = None
    steal: Clock | None = None
    stops: tuple[tuple[float, float], ...] = ()  # from and to: pauses, disputes and play that was taken back
    attempts: tuple[Attempt, ...] = ()

    @cached_property
    def progress(self) -> dict[Stage, Progress]:
        first = self._progress("spin", set())
        given = {tick.answer for tick in first.ticks}
        return {"spin": first, "steal": self._progress("steal", given) if self.steal else Progress()}

    @property
    def has_failed(self) -> bool:
        """Whether the team's own try has."""
        first = self.progress["spin"]
        has_run_out = self.spin is not None and self.spin.has_buzzed and not (first.end or first.doubts)
        return has_run_out or first.foul is not None

    @property
    def stage(self) -> Stage:
        return "steal" if self.steal else "spin"

    @property
    def clock(self) -> Clock | None:
        return self.steal or self.spin

    @property
    def deciding(self) -> Stage:
        """The stage on which the outcome hangs. The try's, while a question about it is open."""
        return "steal" if self.has_failed else "spin"

    @property
    def question(self) -> Attempt | None:
        return next(iter(self.progress[self.deciding].doubts), None)

    @property
    def winner(self) -> str | None:
        return self.side_in(self.deciding) if self.progress[self.deciding].is_won else None

    @property
    def is_over(self) -> bool:
        is_lost = self.has_failed and self.steal is not None and self.steal.has_buzzed and not self.question
        return is_lost or self.winner is not None

    @property
    def words_used(self) -> int:
        """Of the seven: those that were surely the clue-giver's."""
        return sum(each.words for each in self.attempts if not each.is_doubtful)

    @property
    def giver_name(self) -> str:
        return self.giver or "the clue-giver"

    def side_in(self, stage: Stage) -> str:
        return self.team if stage == "spin" else self.rival

    def counts(self, attempt: Attempt) -> bool:
        return attempt.as_it_stands and attempt not in self.progress[attempt.stage].repeats

    def _progress(self, stage: Stage, given: set[int | None]) -> Progress:
        ticks: list[Attempt] = []
        repeats: list[Attempt] = []
        doubts: list[Attempt] = []
        end = None
        for attempt in (each for each in self.attempts if each.stage == stage):
            if attempt.stands is None:
                doubts.append(attempt)
            elif attempt.kind == "clue":
                end = None if attempt.stands else attempt
            elif attempt.stands and attempt.answer is not None and attempt.answer in given:
                repeats.append(attempt)
            elif attempt.stands:
                ticks.append(attempt)
                given.add(attempt.answer)
                end = attempt if len(ticks) == self.item.needed else None
            if end:
                break
        doubts = [each for each in doubts if each.answer is None or each.answer not in given]
        if end and all(each.kind == end.kind for each in doubts):
            doubts = []  # it would only be the same outcome, sooner
        elif end and end.kind == "guess":
            doubts = [each for each in doubts if each.kind == "clue"]
        return Progress(tuple(ticks), tuple(repeats), end, tuple(doubts))
