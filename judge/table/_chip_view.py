"""What any screen shows of a chip game, and apart from that, what the clue-giver alone sees.

Until a turn is over, a `ChipView` holds neither its item nor words that would give the item away. It never
holds the seed, or when the spin timer will end.
"""

from dataclasses import dataclass, replace

from judge.games._sides import listed, pawns_of
from judge.games.chips._deck import COLOURS, Category
from judge.games.chips._disputes import voters
from judge.games.chips._fouls import MOST_WORDS
from judge.games.chips._state import Game, Phase
from judge.games.chips._turn import Turn
from judge.table._chip_heard import HeardView, all_heard, as_said, heard_view_of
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
        stage: tuple(mask(as_said(turn, each)) for each in progress.ticks if each.is_shown and is_big)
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
        heard=all_heard(turn, mask, is_over=False),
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
        heard=all_heard(turn, mask, is_over=True),
    )


def _has_a_ruling(turn: Turn | None) -> bool:
    return turn is not None and bool(turn.attempts or (turn.spin and turn.spin.has_buzzed))


def _dispute(game: Game, mask: Mask) -> ChipDisputeView | None:
    dispute, turn, attempt = game.dispute, game.played, game.disputed
    if dispute is None or turn is None or attempt is None:
        return None
    is_over, clock = game.before is not None, turn.spin if attempt.stage == "spin" else turn.steal
    heard = heard_view_of(turn, attempt, mask, is_over=is_over)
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
        others=tuple(each for each in all_heard(turn, mask, is_over=is_over) if each.id != attempt.id),
        voters=tuple(voters(game)),
        ballots=dict(dispute.ballots),
    )
