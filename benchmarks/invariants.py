"""What must hold in any song game, whatever is played. A failed check raises AssertionError."""

from collections import Counter
from collections.abc import Sequence

from judge.games._events import Event
from judge.games._sides import FEWEST_SIDES, MOST_SIDES
from judge.games.songs import _moves as moves
from judge.games.songs._board import START
from judge.games.songs._cards import Card
from judge.games.songs._history import History
from judge.games.songs._state import Calling, Game, Naming, Over, Picking, Rolling, Singing, Voting
from judge.games.songs._used_songs import first_use

_TIME_TRAVEL = (moves.Undo, moves.Redo)


class Watcher:
    """Follows one game, and keeps its own account of it from the events alone."""

    def __init__(self, start: History) -> None:
        self.log: list[moves.Move] = []
        self.history = self._start = start
        self.events = list(start.events)
        self._positions: Counter[str] = Counter()
        self._ruled: set[int | None] = set()

    def see(self, move: moves.Move, history: History) -> None:
        before, game, events = self.history.game, history.game, history.events
        self.history = history
        self.log.append(move)
        self.events += events
        assert before.now_s <= game.now_s, "time ran back"
        assert all(before.now_s <= event.at_s <= game.now_s for event in events), "an event is out of time"
        self._check_positions(game, events)
        self._check_rulings(move, game, events)
        _check_stage(game)
        _check_waiting(game)
        _check_contests(game)
        if game.ledger is not before.ledger:
            _check_ledger(game)
        if not isinstance(move, _TIME_TRAVEL):
            _check_cards(move, before, game, events)
        if isinstance(move, moves.Undo):
            redone = history.after(moves.Redo(at_s=game.now_s)).game
            assert _play_of(redone) == _play_of(before), "redo did not restore the play"

    def check_the_end(self) -> None:
        game = self.history.game
        assert isinstance(game.phase, Over) and len(game.phase.winners) == 1, "there is not one winner"
        assert game.phase.winners[0] in game.leaders, "the winner is not at Finish"
        announced = [event.winners for event in self.events if event.type == "game_over"]
        assert announced[-1] == game.phase.winners, "another winner was announced"
        again = list(History.begin(game.setup).through(self.log))
        assert again[-1].game == game, "the log folds to another game"
        told = [event for history in (self._start, *again) for event in history.events]
        assert told == self.events, "the log folds to other events"

    def _check_positions(self, game: Game, events: Sequence[Event]) -> None:
        for event in events:
            if event.type == "moved" and event.side:
                assert self._positions[event.side] == event.steps[0] != event.steps[1], "a pawn jumped"
                self._positions[event.side] = event.steps[1]
        for pawn in game.pawns:
            assert START <= pawn.position <= game.setup.board.finish, "a pawn is off the board"
            assert pawn.position == self._positions[pawn.name], "a pawn moved untold"

    def _check_rulings(self, move: moves.Move, game: Game, events: Sequence[Event]) -> None:
        if isinstance(move, moves.Undo):
            self._ruled &= {attempt.id for attempt in game.shown_attempts}
        elif isinstance(move, moves.Redo):
            self._ruled |= {attempt.id for attempt in game.shown_attempts}
        for event in events:
            if event.type == "ruling":
                assert event.attempt not in self._ruled, "an attempt was ruled on twice"
                self._ruled.add(event.attempt)
        if isinstance(move, moves.Undo):
            self._ruled |= {attempt.id for attempt in game.shown_attempts}
        for attempt in game.shown_attempts:
            assert attempt.id in self._ruled or attempt.ruling.reason == "no_voice", "a ruling went untold"


def _check_stage(game: Game) -> None:
    names, leaders = [pawn.name for pawn in game.playing], game.leaders
    assert FEWEST_SIDES <= len(names) == len(set(names)) <= MOST_SIDES, "the sides are wrong"
    assert game.tunesmith in names, "the Tunesmith has left"
    assert len(leaders) <= 2 and (len(leaders) == 2) == (game.stage == "sudden_death"), "wrong Sudden Death"
    if isinstance(game.phase, Calling):
        assert not game.pawn(game.tunesmith).sitting_out, "the Tunesmith sits out"
        assert game.stage == "round" or (leaders and game.tunesmith not in leaders), "a Leader calls"


def _check_waiting(game: Game) -> None:
    """The game is never stuck. That it takes what it waits for is checked by playing it."""
    assert bool(game.dispute) == bool(game.disputed), "a dispute is about nothing"
    if game.is_held:
        assert game.deadline_s is None, "a clock runs in a pause or a dispute"
    elif isinstance(game.phase, Singing):
        assert game.deadline_s is not None, "a contest never ends"
        assert (game.due_s is not None) == bool(game.question), "a question has no default"
    elif isinstance(game.phase, Naming | Rolling | Voting | Picking):
        assert (game.deadline_s is None) == game.attended, "people are hurried, or a recording is waited for"


def _check_contests(game: Game) -> None:
    for contest in game.contests:
        is_open = contest is game.contest and isinstance(game.phase, Singing)
        assert is_open == (contest.before is None), "a contest is open out of turn"
        then, scorer = contest.before, contest.standing
        if not (then and scorer and scorer.side) or game.dispute:
            continue
        assert scorer.stands and scorer.is_shown, "an attempt scored without standing"
        assert scorer.vouched_for or scorer.ruling.ruling != "reject", "a rejected attempt scored"
        assert scorer.vouched_for or contest.opens_s <= scorer.id / 1000 < contest.buzzer_s, "a late score"
        if contest.kind == "proof":
            assert scorer.side == then.tunesmith, "another side proved it"
        elif contest.kind == "race":
            assert scorer.side != then.tunesmith, "the Tunesmith scored in the race"
            assert then.stage == "round" or scorer.side in then.leaders, "a bystander won"
        assert scorer.side in then.leaders or not then.pawn(scorer.side).sitting_out, "a sitter-out scored"
        assert not scorer.song or first_use(game, scorer.song, scorer.ruling.heard), (
            "a song scored and was not used up"
        )


def _check_ledger(game: Game) -> None:
    """A made-up song has a title and a line of its own, so this need not trust the game's likeness."""
    titles = [used.song.title for used in game.ledger if used.song]
    lines = [used.words for used in game.ledger if not used.song]
    lines += [used.song.lyrics for used in game.ledger if used.song and used.song.lyrics]
    assert len(set(titles)) == len(titles) and len(set(lines)) == len(lines), "a song is in the ledger twice"


def _check_cards(move: moves.Move, before: Game, game: Game, events: Sequence[Event]) -> None:
    held, had = _hands(game), _hands(before)
    assert len(set(held)) == len(held), "a card is in two hands"
    if held == had and not game.played:
        return
    assert all(card in game.setup.deck and card.is_kept for card in (*held, *game.played)), "a stray card"
    is_taken_back = any(event.type in ("overturned", "upheld", "ruling") for event in events)
    if is_taken_back or isinstance(move, moves.Name | moves.Leave):
        return
    drawn = [event.text for event in events if event.type == "card"]
    assert all(card in had or any(card.title in text for text in drawn) for card in held), "an undrawn card"
    assert all(card in held or card in game.played for card in had), "a card vanished"


def _hands(game: Game) -> list[Card]:
    return [card for pawn in game.pawns for card in pawn.kept]


def _play_of(game: Game) -> object:
    """All of a game but its clocks."""
    attempts = [(contest.wanted, contest.singers, contest.attempts) for contest in game.contests]
    turn = (game.phase, game.stage, game.tunesmith, game.round, game.direction, game.next_tunesmith)
    return (
        game.pawns,
        turn,
        attempts,
        game.ledger,
        game.drawn,
        game.played,
        game.rolls,
        game.draws,
        game.dispute,
    )
