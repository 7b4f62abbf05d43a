"""Plays the chip game against itself: python -m benchmarks.chip_simulation [--games N]"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import get_args

from benchmarks.simulation import report_on_random_games
from judge.games import _moves as moves
from judge.games._events import Event
from judge.games._house_rules import HouseRules
from judge.games._refusal import RefusedError
from judge.games._sides import Side
from judge.games.chips._deck import Category, Chip, Item
from judge.games.chips._history import History
from judge.games.chips._moves import ChangeTimers, ChipSetup, Foul, GotIt, Hear, Spin, Timers
from judge.games.chips._said import Match, Said, Spoken, Sureness
from judge.games.chips._state import Game

_TEAMS = ("Reds=Ann+Bo", "Blues", "Greens=Cy+Di+Ed", "Золотые=Фёдор+健太")
_SECRET = "secret"  # in every item, and in nothing else
_VOICES: tuple[Sureness, ...] = ("no", "no", "no", "maybe", "yes")
_MATCHES: tuple[Sureness, ...] = ("yes", "yes", "yes", "likely", "maybe")
_ODD_MOVES = 0.25
_MOVES_AFTER_THE_END = 3  # in which the last turn may yet be challenged or undone
_MOST_MOVES = 20_000  # many times the longest game


@cache
def made_up_deck(count: int) -> tuple[Chip, ...]:
    rng, chips = random.Random(count), []
    for number in range(count):
        category = get_args(Category)[number % 5]
        needed = rng.randint(2, 3) if category == "Big Question" else 1
        answers = tuple((f"{_SECRET} {answer}",) for answer in range(2 * needed - 1))
        prompt = "Name some" if category == "Big Question" else _SECRET
        items = (Item(f"{prompt} {number}.{n}", answers, needed) for n in range(rng.choice((1, 3, 8, 8))))
        chips.append(Chip(str(number), category, rng.randint(1, 5), tuple(items)))
    return tuple(chips)


def random_setup(seed: int) -> ChipSetup:
    rng = random.Random(seed)
    return ChipSetup(
        sides=tuple(map(Side.parse, rng.sample(_TEAMS, rng.randint(2, 4)))),
        seed=seed,
        rules=HouseRules(question_seconds=rng.choice((2, 6, 20))),
        deck=made_up_deck(rng.choice((1, 7, 15, 40, 40))),
        attended=rng.random() < 0.6,
    )


def sensible_move(game: Game, rng: random.Random) -> moves.Move:
    """One that the game is waiting for, and must accept."""
    at_s = game.now_s + rng.uniform(0.2, 6)
    if game.is_paused:
        return moves.Resume(at_s=at_s)
    if game.dispute or (game.question and rng.random() < 0.5):
        return moves.Answer(rng.random() < 0.5, at_s=at_s)
    if game.phase == "ready":
        return _speech(game, rng, at_s) if game.spins_unasked and rng.random() < 0.8 else Spin(at_s=at_s)
    assert game.deadline_s is not None, "a turn never ends"
    if at_s >= game.deadline_s or rng.random() < 0.15:
        return moves.Elapse(at_s=game.deadline_s)
    return _speech(game, rng, at_s)


def odd_move(game: Game, rng: random.Random) -> moves.Move:
    """Whatever anyone might say or press, at any moment. Its time may lie behind the game's."""
    at_s = max(0.0, game.now_s + rng.uniform(-3, 3))
    if rng.random() < 0.15:
        return _speech(game, rng, max(0.0, at_s - rng.uniform(0, 10)))
    name, yes = rng.choice([*(team.name for team in game.teams), "Bo", "Nobody"]), rng.random() < 0.5
    attempt = rng.choice([*(each.id for each in (game.played.attempts if game.played else ())), -1])
    if game.dispute and rng.random() < 0.6:
        return moves.Ballot(name, yes, at_s=at_s)
    choices: list[moves.Move] = [
        *[moves.Challenge(), moves.Undo()] * 4,
        *(moves.Redo(), moves.Challenge(attempt), moves.Overrule(attempt), moves.Overrule()),
        *(moves.Answer(yes), moves.Ballot(name, yes), GotIt(), GotIt(name), Foul(), Spin(), moves.GiveUp()),
        *(moves.Pause(), moves.Resume(), moves.Reopen(yes), moves.TakeDefaults(), moves.Shown()),
        *(moves.Read(2.0), ChangeTimers(Timers(least_spin_seconds=3, steal_seconds=rng.choice((2, 10))))),
    ]
    return replace(rng.choice(choices), at_s=at_s)


def _speech(game: Game, rng: random.Random, from_s: float) -> Hear:
    turn = game.played if game.played and (game.turn is None or rng.random() < 0.5) else game.turn
    answers, said = len(turn.item.answers) if turn else 1, []
    for voice in range(rng.choice((1, 1, 2))):
        starts_s = [from_s + voice / 3 + word / 2 for word in range(rng.randint(1, 5))]
        words = tuple(Spoken("blah", start_s, start_s + 0.4) for start_s in starts_s)
        guesses = (Match(rng.randrange(answers), at_s, rng.choice(_MATCHES)) for at_s in starts_s)
        slips = (Match(0, at_s, rng.choice(_MATCHES)) for at_s in starts_s)
        said.append(
            Said(
                text="blah",
                onset_s=starts_s[0],
                words=words,
                by_giver=rng.choice(_VOICES),
                guesses=tuple(each for each in guesses if rng.random() < 0.2),
                giveaways=tuple(each for each in slips if rng.random() < 0.1),
            )
        )
    return Hear(tuple(said), turn.item.prompt if turn else "", at_s=from_s + 3)


class Watcher:
    """Follows one game, and keeps its own score from the events. A failed check raises AssertionError."""

    def __init__(self, start: History) -> None:
        self.history = start
        self.seen: Counter[str] = Counter()
        self._points: Counter[str | None] = Counter()
        self._chips: Counter[str | None] = Counter()
        self._announced: tuple[str, ...] = ()

    def make(self, move: moves.Move) -> None:
        before, history = self.history.game, self.history.after(move)
        self.history, game = history, history.game
        self.seen.update(("moves", type(move).__name__, *(f"{each.type} events" for each in history.events)))
        assert self.seen["moves"] < _MOST_MOVES, "the game never ends"
        assert all(before.now_s <= each.at_s <= game.now_s for each in history.events), (
            "an event is out of time"
        )
        assert bool(game.dispute) == bool(game.disputed), "a dispute is about nothing"
        if not game.is_held:
            assert (game.deadline_s is None) == (game.phase in ("ready", "over")), (
                "a clock is missing or stray"
            )
            assert (game.due_s is None) == (game.question is None), "a question has no default"
        if history.events or game.stack is not before.stack or game.teams is not before.teams:
            self._check_chips(game, history.events)
        if game.turn and not isinstance(move, moves.Undo | moves.Redo):
            _check_secrecy(history.events)
        if isinstance(move, moves.Undo):
            redone = history.after(moves.Redo(at_s=game.now_s)).game
            assert _play_of(redone) == _play_of(before), "redo did not restore the play"

    def check_the_end(self) -> None:
        game = self.history.game
        assert sum(self._chips.values()) == len(game.setup.deck) and not game.stack, "chips are left over"
        scores = {team.name: (self._points[team.name], self._chips[team.name]) for team in game.teams}
        best = tuple(name for name, score in scores.items() if score == max(scores.values()))
        assert self._announced == game.winners == best, "the wrong team won"

    def _check_chips(self, game: Game, events: Sequence[Event]) -> None:
        for event in events:
            sign = {"chips_won": 1, "chips_lost": -1}.get(event.type, 0)
            self._points[event.side] += sign * event.points
            self._chips[event.side] += sign * event.chips
            self._announced = event.winners or self._announced
        held = [chip for team in game.teams for chip in team.chips]
        everywhere = [*game.stack, *(game.turn.chips if game.turn else ()), *held]
        assert sorted(everywhere) == list(range(len(game.setup.deck))), "a chip is lost or doubled"
        for name, score in game.scores.items():
            assert score == (self._points[name], self._chips[name]), "a score changed untold"


def _check_secrecy(events: Sequence[Event]) -> None:
    """Only a turn's end tells its item, and the next turn's dice follow."""
    rolls = [place for place, event in enumerate(events) if event.type == "rolled"]
    for event in events[rolls[-1] if rolls else 0 :]:
        assert _SECRET not in event.text, "an event gave the item away"


def _play_of(game: Game) -> object:
    """All of a game but its clocks."""
    turns = [turn and (turn.chips, turn.item, turn.attempts) for turn in (game.turn, game.played)]
    return game.teams, game.stack, game.round, game.phase, game.asked, game.dispute, turns


def play_checked(seed: int) -> Counter[str]:
    """Plays one random game until the stack is gone, and counts what happened in it."""
    watcher, rng = Watcher(History.begin(random_setup(seed))), random.Random(f"player {seed}")
    afterthoughts, has_undone = _MOVES_AFTER_THE_END, False
    while True:
        game = watcher.history.game
        is_over = game.phase == "over" and not game.is_held
        if is_over and (afterthoughts := afterthoughts - 1) < 0:
            break
        if has_undone and rng.random() < 0.6:
            move: moves.Move | None = rng.choice((moves.Undo, moves.Redo, moves.Redo))(at_s=game.now_s + 1)
        else:
            move = odd_move(game, rng) if is_over or rng.random() < _ODD_MOVES else None
        has_undone = isinstance(move, moves.Undo)
        try:
            watcher.make(move or sensible_move(game, rng))
        except RefusedError:
            if move is None:
                raise
            watcher.seen["refused"] += 1
    watcher.check_the_end()
    return watcher.seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="random games to check")
    are_sound = report_on_random_games(parser.parse_args().games, play_checked, "accounted for every chip")
    raise SystemExit(0 if are_sound else 1)


if __name__ == "__main__":
    main()
