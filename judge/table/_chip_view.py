"""What any screen shows of a chip game, and apart from that, what the clue-giver alone sees.

Until a turn is over, a `ChipView` holds neither its item nor words that would give the item away. It never
holds the seed, or when the spin timer will end.
"""

from dataclasses import dataclass, replace
from typing import Literal

from judge.games._sides import listed, pawns_of
from judge.games.chips._deck import COLOURS, Category
from judge.games.chips._disputes import voters
from judge.games.chips._fouls import MOST_WORDS
from judge.games.chips._state import Game, Phase
from judge.games.chips._turn import Attempt, Turn
from judge.ruling._guesses import find_answers
from judge.table._either_view import (
    WHEN_DISPUTED,
    WHEN_PAUSED,
    YES_OR_NO,
    Clock,
    Mask,
    against_the_buzzer,
    mask_for,
)
from lyric_corpus._words import word_keys

RULES: dict[Category, str] = {
    "Panto-Mime": "Act it out. Not a word!",
    "Motor Mouth": "Describe it, without any part of the answer.",
    "Big Question": "Name enough before the top falls.",
    "7 Words": "Seven words in all, and no part of the answer.",
    "Hum Along": "Hum the tune. No words!",
}

_TEAM_PAWNS = (0, 2, 3, 1)  # red, blue, green and yellow, as teams tend to be named

Mark = Literal["right", "wrong", "late", "said_before", "in_question", "fair", "foul", "silence", "waiting"]


@dataclass(frozen=True)
class TeamView:
    name: str
    members: tuple[str, ...]
    pawn: int
    points: int
    chips: int


@dataclass(frozen=True)
class ChipFace:
    category: Category
    points: int


@dataclass(frozen=True)
class Top:
    """It slows by the house rules alone, so its speed says nothing about when it will fall."""

    starts_s: float
    wobbles_s: float  # the soonest that any spin can end
    slowest_s: float  # and the latest
    held_s: float | None

    def speed(self, now_s: float) -> float:
        """From 1 down to 0."""
        now_s = now_s if self.held_s is None else self.held_s
        return min(1.0, max(0.0, (self.slowest_s - now_s) / (self.slowest_s - self.starts_s)))


@dataclass(frozen=True)
class HeardView:
    """A guess or a clue."""

    id: int
    kind: Literal["guess", "clue"]
    side: str
    mark: Mark
    words: str  # empty while they could give the item away


@dataclass(frozen=True, kw_only=True)
class TurnView:
    team: str
    rival: str
    giver: str | None
    roll: int
    colour: str
    chips: tuple[ChipFace, ...]  # the last one gives the item
    points: int
    category: Category
    rule: str
    question: str  # a Big Question's, which is read out
    needed: int
    ticks: tuple[str, ...]  # a Big Question's right answers, by the team whose clock runs
    taken: tuple[str, ...]  # in a steal, the first team's
    words_used: int
    most_words: int | None  # in 7 Words
    heard: tuple[HeardView, ...]


@dataclass(frozen=True, kw_only=True)
class LastTurnView:
    team: str
    category: Category
    prompt: str
    # A Big Question's list, where nobody won. A win can be overturned, and then the question goes on.
    answers: tuple[str, ...]
    winner: str | None
    chips: int
    points: int
    heard: tuple[HeardView, ...]


@dataclass(frozen=True)
class QuestionView:
    attempt: int
    text: str
    default: bool  # the answer that it takes by itself


@dataclass(frozen=True, kw_only=True)
class ChipDisputeView:
    attempt: HeardView
    explanation: str
    stands: bool
    onset_s: float
    buzzer_s: float | None  # None until it has sounded
    timing: str
    others: tuple[HeardView, ...]  # of the same turn, to which the dispute can turn
    voters: tuple[str, ...]
    ballots: dict[str, bool]


@dataclass(frozen=True, kw_only=True)
class ChipView:
    phase: Phase
    round: int
    is_paused: bool
    headline: str
    next_step: str
    sides: tuple[TeamView, ...]
    stack: int  # without the chips that are being played for
    all_chips: int
    turn: TurnView | None
    top: Top | None
    clock: Clock | None  # the steal's
    question: QuestionView | None
    answer_by_s: float | None
    last: LastTurnView | None  # until the next spin
    can_be_challenged: bool
    dispute: ChipDisputeView | None
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Secret:
    prompt: str
    also: tuple[str, ...]  # the other ways to say it that count


def secret_of(game: Game, *, family: bool) -> Secret | None:
    """For the clue-giver alone. A Big Question has none: it is read out, and its list is for nobody."""
    if game.turn is None or game.turn.category == "Big Question":
        return None
    mask, item = mask_for(game, family=family), game.turn.item
    ways = [way for ways in item.answers for way in ways if word_keys(way) != word_keys(item.prompt)]
    return Secret(mask(item.prompt), tuple(map(mask, ways)))


def chip_view_of(game: Game, *, family: bool) -> ChipView:
    mask, question = mask_for(game, family=family), game.question
    pawns, scores = _pawns(game), game.scores
    clock = game.turn.clock if game.turn and game.buzzer_s is not None else None
    held_s = game.held_s if game.is_held else None
    least, most = game.timers.least_spin_seconds, game.timers.most_spin_seconds
    return ChipView(
        phase=game.phase,
        round=game.round,
        is_paused=game.is_paused,
        headline=f"Turn {game.round}" if game.turn else "Game over",
        next_step=_next_step(game),
        sides=tuple(
            TeamView(team.name, team.side.members, pawns[team.name], *scores[team.name])
            for team in game.teams
        ),
        stack=len(game.stack),
        all_chips=len(game.setup.deck),
        turn=_turn(game, game.turn, mask) if game.turn else None,
        top=Top(clock.starts_s, clock.starts_s + least, clock.starts_s + most, held_s)
        if clock and game.phase == "spin"
        else None,
        clock=Clock(clock.starts_s, clock.buzzer_s, held_s) if clock and game.phase == "steal" else None,
        question=QuestionView(question.id, question.ruling.explanation, question.ruling.default == "accept")
        if question
        else None,
        answer_by_s=None if game.is_held else game.due_s,
        last=_last_turn(game, game.played, mask) if game.before and game.played else None,
        can_be_challenged=not game.dispute and _has_a_ruling(game.played),
        dispute=_dispute(game, mask),
        winners=game.winners,
    )


def _pawns(game: Game) -> dict[str, int]:
    seats = zip((team.side for team in game.teams), _TEAM_PAWNS, strict=False)
    return pawns_of([replace(side, pawn=pawn) if side.pawn is None else side for side, pawn in seats])


def _next_step(game: Game) -> str:
    turn = game.turn
    if game.is_paused:
        return WHEN_PAUSED
    if game.dispute:
        return WHEN_DISPUTED
    if turn is None:
        return f"{listed(game.winners)} won!"
    if game.question:
        return f"{game.question.ruling.explanation} {YES_OR_NO}"
    is_big = turn.category == "Big Question"
    if game.phase == "steal":
        aim = f"Only answers that {turn.team} did not give." if is_big else "No new clues."
        return f"{turn.rival}, guess now to steal! {aim}"
    if game.phase == "spin":
        return f"{turn.team}, shout your {'answers' if is_big else 'guesses'}!"
    if is_big:
        return f"{turn.team}, say “Judge, go” when you are ready."
    return f"{turn.giver or f'One of {turn.team}'}, look at the item, and then say “Judge, go”."


def _turn(game: Game, turn: Turn, mask: Mask) -> TurnView:
    is_big, faces = turn.category == "Big Question", [game.setup.deck[chip] for chip in turn.chips]
    ticks = {
        stage: tuple(mask(_as_said(turn, each)) for each in progress.ticks if each.is_shown and is_big)
        for stage, progress in turn.progress.items()
    }
    return TurnView(
        team=turn.team,
        rival=turn.rival,
        giver=turn.giver,
        roll=turn.roll,
        colour=COLOURS[turn.colour],
        chips=tuple(ChipFace(face.category, face.points) for face in faces),
        points=game.worth(turn.chips).points,
        category=turn.category,
        rule=RULES[turn.category],
        question=mask(turn.item.prompt) if is_big else "",
        needed=turn.item.needed,
        ticks=ticks[turn.stage],
        taken=ticks["spin"] if turn.steal else (),
        words_used=turn.words_used if turn.category == "7 Words" else 0,
        most_words=MOST_WORDS if turn.category == "7 Words" else None,
        heard=_all_heard(turn, mask, is_over=False),
    )


def _last_turn(game: Game, turn: Turn, mask: Mask) -> LastTurnView:
    is_asked_again = game.turn is not None and game.turn.item == turn.item  # of a very small deck
    has_list = turn.category == "Big Question" and game.last_winner is None and not is_asked_again
    points, chips = game.worth(turn.chips)
    return LastTurnView(
        team=turn.team,
        category=turn.category,
        prompt=mask(turn.item.prompt),
        answers=tuple(mask(ways[0]) for ways in turn.item.answers) if has_list else (),
        winner=game.last_winner,
        chips=chips,
        points=points,
        heard=_all_heard(turn, mask, is_over=True),
    )


def _has_a_ruling(turn: Turn | None) -> bool:
    return turn is not None and bool(turn.attempts or (turn.spin and turn.spin.has_buzzed))


def _dispute(game: Game, mask: Mask) -> ChipDisputeView | None:
    dispute, turn, attempt = game.dispute, game.played, game.disputed
    if dispute is None or turn is None or attempt is None:
        return None
    is_over, clock = game.before is not None, turn.spin if attempt.stage == "spin" else turn.steal
    heard = _heard(turn, attempt, mask, is_over=is_over)
    buzzer_s, timing = clock.buzzer_s if clock and clock.has_buzzed else None, ""
    if buzzer_s is not None and heard.mark != "silence":
        timing = against_the_buzzer(attempt.onset_s, buzzer_s)
    return ChipDisputeView(
        attempt=heard,
        explanation="I haven't ruled on it yet." if heard.mark == "waiting" else attempt.ruling.explanation,
        stands=heard.mark != "waiting" and turn.counts(attempt),
        onset_s=attempt.onset_s,
        buzzer_s=buzzer_s,
        timing=timing,
        others=tuple(each for each in _all_heard(turn, mask, is_over=is_over) if each.id != attempt.id),
        voters=tuple(voters(game)),
        ballots=dict(dispute.ballots),
    )


def _all_heard(turn: Turn, mask: Mask, *, is_over: bool) -> tuple[HeardView, ...]:
    heard = (_heard(turn, each, mask, is_over=is_over) for each in turn.attempts)
    return tuple(each for each in heard if each.mark != "waiting")


def _heard(turn: Turn, attempt: Attempt, mask: Mask, *, is_over: bool) -> HeardView:
    mark = _mark(turn, attempt, is_over=is_over)
    if turn.category == "Big Question" and mark in ("right", "said_before"):
        words = _as_said(turn, attempt)
    else:
        words = attempt.heard if is_over or _can_be_quoted(turn, attempt, mark) else ""
    return HeardView(attempt.id, attempt.kind, turn.side_in(attempt.stage), mark, mask(words))


def _mark(turn: Turn, attempt: Attempt, *, is_over: bool) -> Mark:
    """A right guess may wait behind a question or a foul, and to show it would give the answer away."""
    if attempt.stands is None:
        return "in_question" if attempt.is_shown else "waiting"
    if attempt.kind == "clue":
        return "fair" if attempt.stands else "foul" if attempt.is_shown or is_over else "waiting"
    if not attempt.stands:
        marks: dict[str, Mark] = {"late": "late", "no_voice": "silence"}
        return marks.get(attempt.ruling.reason, "wrong")
    if attempt in turn.progress[attempt.stage].repeats:
        return "said_before"
    is_behind_a_foul = turn.progress[attempt.stage].foul is not None
    return "right" if attempt.is_shown or (is_over and not is_behind_a_foul) else "waiting"


def _can_be_quoted(turn: Turn, attempt: Attempt, mark: Mark) -> bool:
    """One voice's words can make several attempts, and each of them must be harmless.

    Late words are kept back whether right or wrong, so that this tells the other team nothing.
    """
    if turn.category == "Big Question" and mark == "in_question":  # or nobody knows which answer is meant
        return True
    alike = (each for each in turn.attempts if each.heard == attempt.heard)
    is_harmless = all(each.ruling.reason == "wrong_guess" or _is_plainly_fair(each) for each in alike)
    return mark in ("wrong", "fair") and is_harmless and not _names_it(turn, attempt.heard)


def _is_plainly_fair(attempt: Attempt) -> bool:
    return attempt.kind == "clue" and attempt.ruling.ruling == "accept"


def _names_it(turn: Turn, words: str) -> bool:
    """A Big Question's answers are no secret once they are said: they are ticked off."""
    return turn.category != "Big Question" and bool(find_answers(turn.item.answers, word_keys(words)))


def _as_said(turn: Turn, tick: Attempt) -> str:
    """The one answer among the words, and not the list's own name for it."""
    ways = () if tick.answer is None else turn.item.answers[tick.answer]
    said = (way for way in ways if find_answers([[way]], word_keys(tick.heard)))
    return next(said, tick.heard) or "allowed"
