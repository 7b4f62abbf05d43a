"""The chip game's one step: a game and a move give the next game, and the events on the way."""

from judge._errors import InputError
from judge.games import _moves as moves
from judge.games._chance import shuffled
from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games._sides import check_sides
from judge.games._step import make
from judge.games.chips import _disputes, _settling, _turns
from judge.games.chips._attempts import hear
from judge.games.chips._draft import Draft
from judge.games.chips._moves import SEATS, ChangeTimers, ChipSetup, Foul, GotIt, Hear, Spin
from judge.games.chips._state import Game, Team

_SAID_TWICE_S = 5.0  # a second "Judge, go" within this is for the same turn


def begin(setup: ChipSetup) -> tuple[Game, list[Event]]:
    check_sides(setup.sides, SEATS)
    for side in setup.sides:
        if len(side.members) == 1:
            raise InputError(f"A team needs two players or more. Name all of {side.name}, or none of them.")
    if not setup.deck:
        raise InputError("The deck has no chips.")
    stack = tuple(shuffled(range(len(setup.deck)), setup.seed, "stack"))
    teams = tuple(map(Team, setup.sides))
    draft = Draft(
        Game(
            setup=setup,
            rules=setup.rules,
            timers=setup.timers,
            attended=setup.attended,
            teams=teams,
            stack=stack,
        )
    )
    _turns.begin_turn(draft)
    return draft.game, draft.events


def step(game: Game, move: moves.Move) -> tuple[Game, list[Event]]:
    """Raises `RefusedError` for a move that makes no sense now."""
    draft = Draft(game)
    make(draft, move, _make_at_any_time, _make_in_dispute, _make_in_play)
    return draft.game, draft.events


def _make_at_any_time(draft: Draft, move: moves.Move) -> bool:
    game = draft.game
    match move:
        case Hear():
            hear(draft, move)
        case moves.Read(seconds):
            _allow_until(draft, game.now_s + seconds)
        case moves.Shown():
            _allow_until(draft, game.now_s)
        case ChangeTimers(timers):
            draft.change(timers=timers)
        case moves.TakeDefaults():
            if not game.is_paused:
                _take_defaults(draft)
        case moves.EndEarly() if game.turn:
            _turns.end_early(draft)
        case _:
            return False
    return True


def _make_in_dispute(draft: Draft, move: moves.Move) -> None:
    match move:
        case moves.Answer(yes):
            _disputes.decide(draft, counts=yes)
        case moves.Ballot(side, yes):
            _disputes.cast_ballot(draft, draft.team_called(side), yes=yes)
        case moves.Challenge(int(other)):
            _disputes.challenge(draft, other)
        case Spin() if not draft.game.attended:
            _spin(draft, move)
        case _:
            raise RefusedError("The dispute comes first. Does it count: yes or no?")


def _make_in_play(draft: Draft, move: moves.Move) -> None:
    game = draft.game
    match move:
        case moves.Challenge(attempt):
            _disputes.challenge(draft, attempt)
        case moves.Overrule(attempt):
            _disputes.challenge(draft, attempt)
            _disputes.decide(draft, counts=not _disputes.as_it_stands(draft.game))
        case GotIt(side) if game.turn or game.played:
            _disputes.got_it(draft, side)
        case Foul() if game.turn or game.played:
            _disputes.call_foul(draft)
        case _ if game.turn is None:
            raise RefusedError("The game is over.")
        case Spin():
            _spin(draft, move)
        case moves.Elapse() if game.deadline_s is not None:
            draft.change(now_s=max(game.now_s, game.deadline_s))
            if game.deadline_s == game.due_s:
                _take_default(draft)
            else:
                _settling.buzz(draft)
        case moves.Answer(yes) if question := game.question:
            # A question about a clue asks whether it was a foul.
            _settling.answer(draft, question, stands=yes == (question.kind == "guess"), by_table=True)
        case moves.GiveUp():
            if game.buzzer_s is None:
                raise RefusedError("There is no clock to stop.")
            _settling.buzz(draft)
        case _:
            raise RefusedError("I haven't asked anything. To dispute a ruling, challenge it.")


def _spin(draft: Draft, move: Spin) -> None:
    """On a recording it means that the table has moved on, whatever the judge still waits for."""
    if not draft.game.attended:
        _take_defaults(draft)
    game = draft.game
    if game.turn and game.turn.spin and not game.spins_unasked:
        if game.attended or move.at_s < game.turn.spin.opens_s + _SAID_TWICE_S:
            raise RefusedError("Finish this turn first.")
        while draft.game.phase in ("spin", "steal"):
            _settling.buzz(draft)
            _take_defaults(draft)
    draft.change(has_heard_go=True)
    if draft.game.turn:
        # From the order's own end: a key pressed since may have moved the game's time on.
        _turns.spin(draft, move.at_s)


def _take_default(draft: Draft) -> None:
    if question := draft.game.question:
        _settling.answer(draft, question, stands=question.as_it_stands, by_table=False)


def _take_defaults(draft: Draft) -> None:
    if draft.game.dispute:
        _disputes.decide(draft, counts=_disputes.as_it_stands(draft.game))
    while draft.game.question:
        _take_default(draft)


def _allow_until(draft: Draft, until_s: float) -> None:
    """The table's time for a question, or for a steal that it has not begun on, starts then."""
    game = draft.game
    if game.is_held:
        return
    draft.allow_for_reading(until_s)
    if game.phase != "steal" or game.buzzer_s is None:
        return
    turn, steal = draft.turn, draft.clock("steal")
    is_untouched = not any(each.stage == "steal" for each in turn.attempts)
    if is_untouched and until_s > steal.starts_s and not any(to_s > steal.opens_s for _, to_s in turn.stops):
        opens_s = game.now_s if turn.progress["spin"].foul else steal.opens_s
        buzzer_s = steal.buzzer_s + until_s - steal.starts_s
        draft.change_clock("steal", opens_s=opens_s, starts_s=until_s, buzzer_s=buzzer_s)
