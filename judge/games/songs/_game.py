"""The song game's one way in: a game and a move give the next game, and the events on the way."""

from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games.songs import _attempts, _card_play, _contests, _disputes, _roster, _turns
from judge.games.songs import _moves as moves
from judge.games.songs._draft import Draft
from judge.games.songs._rolling import roll, roll_to_start
from judge.games.songs._state import Calling, Game, Naming, Over, Pawn, Picking, Rolling, Singing, Voting
from judge.ruling._trigger import TriggerWord
from judge.ruling._wanted import Wanted
from lyric_corpus._words import word_keys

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
    draft.change(now_s=max(game.now_s, move.at_s))
    if not _make_at_any_time(draft, move):
        if game.is_paused:
            raise RefusedError("The game is paused. Resume it first.")
        if game.dispute and game.disputed:
            _make_in_dispute(draft, move)
        else:
            _make_in_play(draft, move)
    return draft.game, draft.events


def _make_at_any_time(draft: Draft, move: moves.Move) -> bool:
    game = draft.game
    match move:
        case moves.Sing():
            _attempts.sing(draft, move)
        case moves.Rehear():
            _disputes.add_evidence(draft, move)
        case moves.Read(seconds):
            _allow_for_reading(draft, seconds)
        case moves.ChangeRules(rules):
            draft.change(rules=rules)
        case moves.Reopen(attended):
            _reopen(draft, attended=attended)
        case moves.Pause():
            if game.is_paused:
                raise RefusedError("The game is paused already.")
            draft.change(is_paused=True, held_s=game.held_s if game.dispute else game.now_s)
            draft.tell("news", "Paused.")
        case moves.Resume():
            if not game.is_paused:
                raise RefusedError("The game is not paused.")
            _resume(draft)
        case moves.TakeDefaults():
            if not game.is_paused:
                _take_defaults(draft)
        case moves.Join(side) if not isinstance(game.phase, Over):
            _roster.join(draft, side)
        case moves.Leave(name) if not game.dispute:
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
        case moves.Name(name) if attempt.side is None and attempt.stands is not True:
            singer = draft.side_called(name).name
            if singer not in draft.game.contests[draft.place_of(attempt.id)].singers:
                raise RefusedError(f"{singer} could not score then.")
            draft.change_attempt(attempt.id, side=singer)
            draft.tell("news", f"That was {singer}.")
        case moves.Call(word) if not draft.game.attended:
            _call(draft, word)
        case _:
            raise RefusedError("The dispute comes first. Does it count: yes or no?")


def _make_in_play(draft: Draft, move: moves.Move) -> None:
    game = draft.game
    match move, game.phase:
        case moves.Challenge(attempt), phase:
            if isinstance(phase, Naming) and not game.attended:
                _take_default(draft)
            _disputes.challenge(draft, attempt)
        case moves.Elapse(), _ if game.deadline_s is not None:
            if game.deadline_s == game.due_s:
                _take_default(draft)
            else:
                _contests.buzz(draft)
        case moves.Name(name), Picking() as picking:
            _turns.pick_challenger(draft, picking, draft.side_called(name).name)
        case moves.Name(name), _:
            _contests.name_singer(draft, draft.side_called(name).name)
        case _, Over():
            raise RefusedError("The game is over.")
        case moves.Call(word), _:
            _call(draft, word)
        case moves.Answer(yes), Singing() if game.question:
            _contests.answer(draft, game.question, stands=yes, by_table=True)
        case moves.Answer(yes), Voting():
            _vote_on_card(draft, passed=yes)
        case moves.Roll(total), Rolling() as rolling:
            roll(draft, rolling, total)
        case moves.Roll(None), Picking() as picking:
            _turns.pick_challenger(draft, picking, None)
        case moves.GiveUp(), _:
            _give_up(draft)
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


def _call(draft: Draft, text: str) -> None:
    word = TriggerWord.parse(text).text
    game = draft.game
    is_same = bool(game.contests) and list(map(word_keys, game.contest.wanted.words)) == [word_keys(word)]
    if is_same and game.buzzer_s is not None and not game.dispute and not game.question and not game.drawn:
        raise RefusedError(f"Yes, “{word}”.")
    _clear_the_way(draft)
    game = draft.game
    is_correction = isinstance(game.phase, Singing) and game.contest.kind == "race"
    if not is_correction and not isinstance(game.phase, Calling):
        raise RefusedError(_why_no_word(game))
    if game.stage != "round":
        singers = [pawn.name for pawn in game.after(game.tunesmith) if pawn.name in game.leaders]
    else:
        benched = game.has_played("bench") and game.rival_in_front(game.tunesmith)
        singers = [
            each.name for each in game.after(game.tunesmith) if not each.sitting_out and each != benched
        ]
    short_clock = game.has_played("short_clock")
    seconds = min(short_clock.seconds, game.rules.clock_seconds) if short_clock else 0
    draft.change(contests=())
    draft.open_contest(
        "race",
        [*singers, game.tunesmith] if game.setup.practice else singers,
        Wanted((word,)),
        seconds=seconds,
    )
    draft.tell("trigger", f"The word is “{word}”.", word=word, side=game.tunesmith)


def _clear_the_way(draft: Draft) -> None:
    """A new word means that the table has moved on. A recording knows nothing of cards, and skips them."""
    if draft.game.attended:
        while draft.game.question:
            _take_default(draft)
        return
    _take_defaults(draft)
    if draft.game.drawn and isinstance(draft.game.phase, Singing):
        draft.change_contest(before=draft.game)
        _turns.end_round(draft)
        _take_defaults(draft)


def _why_no_word(game: Game) -> str:
    match game.phase:
        case Naming():
            return "First, who sang?"
        case Rolling(side):
            return f"First, what did {side} roll?"
        case Picking():
            return "First, who won at rock-paper-scissors?"
        case Over():
            return "The game is over."
    return (
        "First the card. Play it, or pass."
        if game.drawn
        else f"First, {game.tunesmith} must prove it, or pass."
    )


def _give_up(draft: Draft) -> None:
    game = draft.game
    if game.setup.practice:
        draft.end([])
    elif isinstance(game.phase, Voting):
        _vote_on_card(draft, passed=False)
    elif game.buzzer_s is None or game.question or game.contest.kind == "race" or game.contest.singers[1:]:
        raise RefusedError("Only a proof or a card of your own can be passed.")
    else:
        draft.change_contest(buzzer_s=game.now_s, starts_s=min(game.contest.starts_s, game.now_s))
        _contests.buzz(draft)


def _vote_on_card(draft: Draft, *, passed: bool) -> None:
    drawn = draft.game.drawn
    assert drawn
    draft.tell("news", "The table says yes!" if passed else "The table says no.")
    if passed:
        _card_play.card_won(draft, drawn, drawn.side)
    else:
        _card_play.card_lost(draft, drawn)


def _take_defaults(draft: Draft) -> None:
    dispute, attempt = draft.game.dispute, draft.game.disputed
    if dispute and attempt:
        _disputes.decide(draft, dispute, attempt, counts=_disputes.as_it_stands(attempt))
    while draft.game.due_s is not None and not isinstance(draft.game.phase, Calling):
        _take_default(draft)


def _take_default(draft: Draft) -> None:
    game = draft.game
    match game.phase:
        case Calling():
            _turns.forfeit(draft)
        case Singing() if game.question:
            _contests.answer(
                draft, game.question, stands=_disputes.as_it_stands(game.question), by_table=False
            )
        case Naming():
            _contests.name_singer(draft, _contests.likeliest_singer(game))
        case Rolling() as rolling:
            roll(draft, rolling, None)
        case Picking() as picking:
            _turns.pick_challenger(draft, picking, None)
        case Voting():
            _vote_on_card(draft, passed=True)


def _resume(draft: Draft) -> None:
    draft.change(is_paused=False)
    if not draft.game.dispute:
        draft.restart_clocks(draft.game.held_s)
    draft.tell("news", "Play on!")


def _reopen(draft: Draft, *, attended: bool) -> None:
    game = draft.game
    draft.change(attended=attended)
    draft.ask_again()
    if game.is_paused:
        _resume(draft)
    elif not game.dispute:
        draft.restart_clocks(game.now_s)


def _allow_for_reading(draft: Draft, seconds: float) -> None:
    game = draft.game
    read_s = game.now_s + seconds
    if game.is_held:
        return
    if game.due_s is not None:
        draft.change(due_s=max(game.due_s, read_s + game.wait_s))
    if game.drawn and game.buzzer_s is not None and game.now_s < game.contest.starts_s:
        later_s = max(0.0, read_s + _REACTION_S - game.contest.starts_s)
        draft.change_contest(starts_s=game.contest.starts_s + later_s, buzzer_s=game.buzzer_s + later_s)
