"""The song game's one step: a game and a move give the next game, and the events on the way."""

from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games._step import make
from judge.games.songs import _attempts, _card_play, _contests, _disputes, _roster, _singers, _turns
from judge.games.songs import _moves as moves
from judge.games.songs._calling import call
from judge.games.songs._defaults import give_up, take_default, take_defaults
from judge.games.songs._draft import Draft
from judge.games.songs._rolling import roll, roll_to_start
from judge.games.songs._state import PROOF_GAP_S, Game, Naming, Over, Pawn, Picking, Rolling, Singing, Voting

_REACTION_S = 1.0  # from the judge's last word to a card's clock


def begin(setup: moves.Setup) -> tuple[Game, list[Event]]:
    names = [side.name for side in setup.sides]
    pawns = tuple(map(Pawn, setup.sides))
    draft = Draft(
        Game(setup=setup, rules=setup.rules, attended=setup.attended, pawns=pawns, tunesmith=names[0])
    )
    if setup.opening_roll:
        roll_to_start(draft, names)
    else:
        _turns.begin_turn(draft, names[0])
    return draft.game, draft.events


def step(game: Game, move: moves.Move) -> tuple[Game, list[Event]]:
    """Raises `RefusedError` for a move that makes no sense now."""
    draft = Draft(game)
    make(draft, move, _make_at_any_time, _make_in_dispute, _make_in_play)
    return draft.game, draft.events


def _make_at_any_time(draft: Draft, move: moves.Move) -> bool:
    """Returns whether it was such a move."""
    game = draft.game
    match move:
        case moves.Sing():
            _attempts.sing(draft, move)
        case moves.Recognise():
            _singers.recognise(draft, move)
        case moves.Rehear():
            _disputes.add_evidence(draft, move)
        case moves.Read(seconds):
            _allow_for_reading(draft, seconds)
        case moves.Shown():
            _allow_for_delay(draft)
        case moves.TakeDefaults():
            if not game.is_paused:
                take_defaults(draft)
        case moves.Join(side) if not isinstance(game.phase, Over):
            _roster.join(draft, side)
        case moves.Leave(name) if not isinstance(game.phase, Over):
            _roster.leave(draft, draft.side_called(name).name)
        case moves.EndEarly() if not isinstance(game.phase, Over):
            front = max(pawn.position for pawn in game.playing)
            draft.change(contests=(), dispute=None, is_paused=False)
            draft.end([pawn.name for pawn in game.playing if pawn.position == front])
        case _:
            return False
    return True


def _make_in_dispute(draft: Draft, move: moves.Move) -> None:
    dispute, attempt = draft.game.dispute, draft.game.disputed
    assert dispute and attempt
    match move:
        case moves.Answer(yes):
            _disputes.decide(draft, dispute, attempt, counts=yes)
        case moves.Ballot(side, yes):
            _disputes.cast_ballot(draft, draft.side_called(side).name, yes=yes)
        case moves.Challenge(int(other)):
            _disputes.turn_to(draft, dispute, other)
        case moves.Name(name) if attempt.side is None or attempt.is_by_voice:
            _disputes.name_disputed_singer(draft, attempt, name)
        case moves.Call() if not draft.game.attended:
            call(draft, move)
        case _:
            raise RefusedError("The dispute comes first. Does it count: yes or no?")


def _make_in_play(draft: Draft, move: moves.Move) -> None:
    game = draft.game
    match move, game.phase:
        case moves.Challenge(attempt), phase:
            if isinstance(phase, Naming) and not game.attended:
                take_default(draft)
            _disputes.challenge(draft, attempt)
        case moves.Overrule(attempt), _:
            _disputes.challenge(draft, attempt)
            assert draft.game.disputed
            _make_in_dispute(draft, moves.Answer(not _disputes.as_it_stands(draft.game.disputed)))
        case moves.Elapse(), _ if game.deadline_s is not None:
            draft.change(now_s=max(game.now_s, game.deadline_s))
            if game.deadline_s == game.due_s:
                take_default(draft)
            else:
                _contests.buzz(draft)
        case moves.Name(name), Picking() as picking:
            _turns.pick_challenger(draft, picking, draft.side_called(name).name)
        case moves.Name(name), _:
            _singers.name_singer(draft, name)
        case _, Over():
            raise RefusedError("The game is over.")
        case moves.Call(), _:
            call(draft, move)
        case moves.Answer(yes), Singing() if game.question:
            _contests.answer(draft, game.question, stands=yes, by_table=True)
        case moves.Answer(yes), Voting():
            _card_play.vote_on_card(draft, passed=yes)
        case moves.Roll(total), Rolling() as rolling:
            roll(draft, rolling, total)
        case moves.Roll(None), Picking() as picking:
            _turns.pick_challenger(draft, picking, None)
        case moves.GiveUp(), _:
            give_up(draft)
        case moves.CountDown(), _:
            _turns.count_down(draft)
        case moves.PlayCard(), _:
            _card_play.play_kept_card(draft)
        case moves.Roll(), _:
            raise RefusedError(
                "There is nothing to roll for." if game.rules.real_dice else "I roll the dice."
            )
        case _, Naming():
            raise RefusedError("First, who sang?")
        case _:
            raise RefusedError("I haven't asked anything. To dispute a ruling, challenge it.")


def _allow_for_reading(draft: Draft, seconds: float) -> None:
    game = draft.game
    read_s = game.now_s + seconds
    if game.is_held:
        return
    draft.allow_for_reading(read_s)
    if game.drawn and game.buzzer_s is not None and game.now_s < game.contest.starts_s:
        draft.put_off_clock(read_s + _REACTION_S)


def _allow_for_delay(draft: Draft) -> None:
    game = draft.game
    if game.is_held:
        return
    draft.wait_again()
    is_unsung = game.buzzer_s is not None and game.contest.kind != "race" and not game.contest.attempts
    if is_unsung and game.contest.starts_s < game.now_s + _REACTION_S:
        draft.put_off_clock(game.now_s + PROOF_GAP_S)
