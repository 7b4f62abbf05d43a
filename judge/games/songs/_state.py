"""A song game at one moment. Nothing here ever changes: a move makes a new `Game`."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from judge.games import _state as shared
from judge.games._sides import Side
from judge.games.songs._board import START
from judge.games.songs._cards import Card
from judge.games.songs._moves import Setup
from judge.ruling._ruling import Ruling
from judge.ruling._wanted import Wanted
from lyric_corpus._song import Song

DELAY_S = 10.0
PROOF_GAP_S = 3.0

Stage = Literal["round", "challenge", "sudden_death"]
ContestKind = Literal["race", "proof", "card"]
Purpose = Literal["opening", "forward", "back"]


@dataclass(frozen=True)
class Pawn:
    side: Side
    position: int = START
    sitting_out: bool = False  # after a foul at Start
    has_left: bool = False
    kept: tuple[Card, ...] = ()

    @property
    def name(self) -> str:
        return self.side.name


@dataclass(frozen=True)
class Used:
    """A line of the ledger."""

    attempt: int
    song: Song | None  # None if the songbook lacks it
    words: str
    side: str | None
    round: int
    teaches: bool = False  # the table vouched for words that the songbook does not have


@dataclass(frozen=True)
class Named:
    """The table said whose voice an attempt has."""

    attempt: int
    singer: str


@dataclass(frozen=True)
class Attempt:
    id: int
    ruling: Ruling
    end_s: float
    stands: bool | None  # None while it is in question
    song: Song | None = None
    other_songs: tuple[Song, ...] = ()
    side: str | None = None
    repeats: Used | None = None
    is_shown: bool = False  # one that follows a score is held back, in case the score is overturned
    vouched_for: bool = False
    singer: str | None = None  # the person, where `side` may be a team
    is_by_voice: bool = False  # the judge knew the singer, and the table has not said who it was
    fell_by_voice: bool = False  # the judge took it for someone's who could not score
    is_shared: bool = False

    @property
    def as_ruled(self) -> bool | None:
        """Whether it stands by its ruling alone."""
        return {"accept": True, "ask": None, "reject": False}[self.ruling.ruling]

    def by_voice(self, side: str, singer: str, may_score: tuple[str, ...]) -> Self:
        falls = side not in may_score
        stands = False if falls else self.stands
        return replace(self, side=side, singer=singer, is_by_voice=True, fell_by_voice=falls, stands=stands)


@dataclass(frozen=True)
class Contest:
    """A clock, and some sides that may sing against it."""

    kind: ContestKind
    singers: tuple[str, ...]
    wanted: Wanted
    opens_s: float  # singing counts from here
    starts_s: float  # the clock runs from here
    buzzer_s: float
    has_buzzed: bool = False
    attempts: tuple[Attempt, ...] = ()
    stops: tuple[tuple[float, float], ...] = ()  # from and to: pauses, disputes and play that was taken back
    # Once it is decided: the game just before, which an overturned ruling goes back to.
    before: "Game | None" = field(default=None, repr=False)

    @property
    def standing(self) -> Attempt | None:
        """The attempt that scores, or the one in question that keeps its place."""
        return next((attempt for attempt in self.attempts if attempt.stands is not False), None)

    @property
    def proof_from_s(self) -> float:
        """When the proof begins, for a table that waits for no answer from the judge."""
        ends_s = (each.end_s for each in self.attempts if each.ruling.reason != "late")
        return max([self.buzzer_s, *ends_s]) + PROOF_GAP_S


@dataclass(frozen=True)
class Calling:
    """The Tunesmith is to call a word."""


@dataclass(frozen=True)
class Singing:
    """The last contest is open."""


@dataclass(frozen=True)
class Naming:
    """An attempt stands, and the table is to say whose it was."""


@dataclass(frozen=True)
class Rolling:
    side: str
    purpose: Purpose
    count: int = 2
    factor: int = 1
    still_to_roll: tuple[str, ...] = ()  # in the opening roll
    totals: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Voting:
    """On a card that the judge cannot settle by ear."""


@dataclass(frozen=True)
class Picking:
    """Sides tied for third place play rock-paper-scissors."""

    among: tuple[str, ...]


@dataclass(frozen=True)
class Over:
    winners: tuple[str, ...]


Phase = Calling | Singing | Naming | Rolling | Voting | Picking | Over


@dataclass(frozen=True)
class Drawn:
    card: Card
    side: str
    songs_sung: int = 0


@dataclass(frozen=True)
class Dispute(shared.Dispute):
    second_hearing: Ruling | None = None
    named: Song | None = None
    against_named: Ruling | None = None


@dataclass(frozen=True, kw_only=True)
class Game(shared.State):
    setup: Setup = field(repr=False)
    pawns: tuple[Pawn, ...]  # clockwise
    tunesmith: str
    phase: Phase = field(default_factory=Calling)
    stage: Stage = "round"
    round: int = 0
    contests: tuple[Contest, ...] = ()  # since the last trigger word
    ledger: tuple[Used, ...] = ()
    named: tuple[Named, ...] = ()  # voices are learned from these
    drawn: Drawn | None = None
    played: tuple[Card, ...] = ()  # kept cards that hold for this round
    direction: Literal[1, -1] = 1
    next_tunesmith: str | None = None  # where the rotation is overruled
    challenge_earned: bool = False
    rolls: int = 0
    draws: int = 0
    dispute: Dispute | None = None

    @property
    def playing(self) -> list[Pawn]:
        return [pawn for pawn in self.pawns if not pawn.has_left]

    @property
    def leaders(self) -> list[str]:
        return [pawn.name for pawn in self.playing if pawn.position == self.setup.board.finish]

    @property
    def winners(self) -> tuple[str, ...]:
        return self.phase.winners if isinstance(self.phase, Over) else ()

    @property
    def contest(self) -> Contest:
        return self.contests[-1]

    @property
    def question(self) -> Attempt | None:
        attempt = self.contest.standing if isinstance(self.phase, Singing) else None
        return attempt if attempt and attempt.stands is None else None

    @property
    def buzzer_s(self) -> float | None:
        is_running = isinstance(self.phase, Singing) and not self.contest.has_buzzed
        return self.contest.buzzer_s if is_running else None

    @property
    def wait_s(self) -> float:
        return DELAY_S if isinstance(self.phase, Calling) else self.rules.question_seconds

    @property
    def shown_attempts(self) -> list[Attempt]:
        return [attempt for contest in self.contests for attempt in contest.attempts if attempt.is_shown]

    @property
    def disputed(self) -> Attempt | None:
        disputed = self.dispute and self.dispute.attempt
        return next((attempt for attempt in self.shown_attempts if attempt.id == disputed), None)

    def was_held_at(self, moment_s: float) -> bool:
        stops = [stop for contest in self.contests for stop in contest.stops]
        return (self.is_held and moment_s >= self.held_s) or any(a <= moment_s < b for a, b in stops)

    def place_of(self, attempt: int) -> int:
        """Which of the round's contests holds the attempt."""
        contests = enumerate(self.contests)
        return next(place for place, contest in contests for each in contest.attempts if each.id == attempt)

    def contest_of(self, attempt: int) -> Contest:
        return self.contests[self.place_of(attempt)]

    def pawn(self, name: str) -> Pawn:
        return next(pawn for pawn in self.pawns if pawn.name == name)

    def after(self, name: str, direction: int = 1) -> list[Pawn]:
        """The others, in the order in which they sit from this side on."""
        seat = self.pawns.index(self.pawn(name))
        ring = [*self.pawns[seat + 1 :], *self.pawns[:seat]]
        return [pawn for pawn in ring[::direction] if not pawn.has_left]

    def rival_in_front(self, name: str) -> Pawn:
        """The best placed of the others, and in a tie the next clockwise."""
        return max(self.after(name), key=lambda pawn: pawn.position)

    def has_played(self, kind: str) -> Card | None:
        return next((card for card in self.played if card.kind == kind), None)
