"""A table that plays the song game at random: mostly what the moment asks for, and now and then anything."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from judge.games._house_rules import HouseRules
from judge.games._refusal import RefusedError
from judge.games._sides import FEWEST_SIDES, MOST_SIDES, Side
from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from judge.games.songs._history import History
from judge.games.songs._state import Calling, Game, Naming, Over, Picking, Rolling, Singing
from judge.ruling._ruling import Reason, Ruling
from judge.ruling._wanted import Wanted
from lyric_corpus._song import Song

NAMES = ("Ann", "Bo", "Cy", "Di", "Éowyn", "Фёдор", "健太", "ليلى", "Reds=Ida+Jo", "Kai", "Lu", "Mo")
_WORDS = ("moon", "river", "blue", "home", "dance")
_LINE_WORDS = (  # lines drawn from these are seldom alike by chance
    *("pickle", "harbour", "giraffe", "umbrella", "thimble", "walnut", "zigzag", "muffin", "chimney"),
    *("oyster", "velvet", "trombone", "lagoon", "cactus", "yoghurt", "sherbet", "noodle", "badger"),
)
_FAULTS: tuple[Reason, ...] = ("no_trigger", "too_few_words", "not_sung")
_ODD_MOVES = 0.22
_MOVES_AFTER_THE_WIN = 3  # in which the win may yet be challenged or undone


def made_up_song(number: int) -> Song:
    line = " ".join(random.Random(number).sample(_LINE_WORDS, 7))
    return Song(f"Tune {number}", "The Dice", line, id=number)


def random_rules(rng: random.Random) -> HouseRules:
    return HouseRules(
        clock_seconds=rng.choice((5, 15, 15, 30)),
        question_seconds=rng.choice((2, 6, 20)),
        # Short boards reach the Challenge and Sudden Death, where most of the rules are, for less work.
        board_steps=rng.choice((0, *range(6, 25))),
        cards=rng.random() < 0.85,
        real_dice=rng.random() < 0.3,
        always_count_down=rng.random() < 0.2,
        other_forms_count=rng.random() < 0.5,
        speech_counts=rng.random() < 0.5,
        failed_tries_use_songs=rng.random() < 0.3,
    )


def random_setup(seed: int) -> moves.Setup:
    rng = random.Random(seed)
    rules, count = random_rules(rng), rng.randint(FEWEST_SIDES, MOST_SIDES)
    return moves.Setup(
        sides=tuple(map(Side.parse, rng.sample(NAMES, count))),
        seed=seed,
        rules=rules,
        board=Board.laid_out(count, rules.board_steps, cards=rules.cards),
        deck=tuple(rng.sample(deck(), rng.choice((2, 8, len(deck()))))),  # a thin deck soon runs out
        opening_roll=rng.random() < 0.5,
        attended=rng.random() < 0.6,
    )


def random_game(setup: moves.Setup) -> Iterator[tuple[moves.Move, History]]:
    """Each accepted move, and the history after it, until one side has won. The setup's seed decides all."""
    player, history = RandomPlayer(setup.seed), History.begin(setup)
    while move := player.next_move(history.game):
        with suppress(RefusedError):
            history = history.after(move)
            yield move, history


class RandomPlayer:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(f"player {seed}")
        self._afterthoughts = _MOVES_AFTER_THE_WIN
        self._takes = 0
        self._has_undone = False

    def next_move(self, game: Game) -> moves.Move | None:
        """None once the game is won and nobody objects. The game may refuse the move."""
        move: moves.Move | None
        if self._has_undone and self._rng.random() < 0.6:
            move = self._rng.choice((moves.Undo, moves.Redo, moves.Redo))(at_s=self._soon(game))
        elif isinstance(game.phase, Over) and not game.is_held:
            self._afterthoughts -= 1
            move = self._odd_move(game) if self._afterthoughts >= 0 else None
        else:
            move = self._odd_move(game) if self._rng.random() < _ODD_MOVES else self.sensible_move(game)
        self._has_undone = isinstance(move, moves.Undo)
        return move

    def sensible_move(self, game: Game) -> moves.Move:
        """One that the game is waiting for, and must accept."""
        rng, at_s = self._rng, self._soon(game)
        if game.is_paused:
            return moves.Resume(at_s=at_s)
        if attempt := game.disputed:
            voter = rng.choice([pawn.name for pawn in game.playing if pawn.name != attempt.side])
            yes = rng.random() < 0.5
            return rng.choice((moves.Answer(yes, at_s=at_s), moves.Ballot(voter, yes, at_s=at_s)))
        if game.deadline_s is not None and (at_s >= game.deadline_s or rng.random() < 0.3):
            return moves.Elapse(at_s=game.deadline_s)
        match game.phase:
            case Calling():
                if game.stage == "round" and game.pawn(game.tunesmith).kept and not game.played:
                    return moves.PlayCard(at_s=at_s)
                return moves.Call(rng.choice(_WORDS), at_s=at_s)
            case Singing() if not game.question or rng.random() < 0.3:
                return self._singing(game, at_s)
            case Naming():
                return moves.Name(rng.choice(game.contest.singers), at_s=at_s)
            case Rolling(count=count):
                return moves.Roll(rng.choice((None, rng.randint(count, 6 * count))), at_s=at_s)
            case Picking(among):
                return moves.Name(rng.choice(among), at_s=at_s)
        return moves.Answer(rng.random() < 0.6, at_s=at_s)

    def _odd_move(self, game: Game) -> moves.Move:
        """Whatever anyone might say or press, at any moment. Its time may lie behind the game's."""
        rng = self._rng
        at_s = max(0.0, game.now_s + rng.uniform(-3, 3))
        name = rng.choice([*(pawn.name for pawn in game.pawns), "Ida", "Nobody"])
        attempt = rng.choice([*(each.id for each in game.shown_attempts), -1])
        yes = rng.random() < 0.5
        if rng.random() < 0.2:
            return self._singing(game, at_s)
        if rng.random() < 0.02:
            return moves.ChangeRules(random_rules(rng), at_s=at_s)
        choices: list[moves.Move] = [
            *[moves.Challenge(), moves.Undo()] * 4,
            *[moves.Redo(), moves.Name(name)] * 2,
            *(moves.Challenge(attempt), moves.Overrule(attempt), moves.Overrule()),
            *(moves.Answer(yes), moves.Ballot(name, yes)),
            moves.Rehear(attempt, named=rng.choice((None, Song(f"Tune {rng.randrange(40)}")))),
            *(moves.Call(rng.choice((*_WORDS, "two words", ""))), moves.Roll(rng.randint(0, 13))),
            *(moves.Join(Side.parse(rng.choice(NAMES))), moves.Leave(name), moves.Reopen(yes)),
            *(moves.Pause(), moves.Resume(), moves.Read(rng.uniform(0, 5)), moves.TakeDefaults()),
            *(moves.Shown(), moves.Recognise(attempt, self._person(game)), moves.Name(self._person(game))),
            *(moves.CountDown(), moves.GiveUp(), moves.PlayCard(), moves.Elapse()),
        ]
        return replace(rng.choice(choices), at_s=at_s)

    def _singing(self, game: Game, onset_s: float) -> moves.Sing:
        rng = self._rng
        song = made_up_song(rng.randrange(40 if rng.random() < 0.5 else 400))  # often a used one
        rival = made_up_song(rng.randrange(40))
        # No two takes begin at the same moment, so the milliseconds count the takes.
        self._takes += 1
        onset_s = (round(onset_s * 2) * 500 + self._takes % 500) / 1000
        good = Ruling(
            ruling="accept", reason="ok", explanation="Good.", heard=song.lyrics, song=song, onset_s=onset_s
        )
        ruling = rng.choice(
            (
                *[good] * 4,
                replace(good, ruling="reject", reason=rng.choice(_FAULTS)),
                replace(good, ruling="ask", reason="unknown_song", song=None, default="accept"),
                replace(good, ruling="ask", reason="unsure", default=rng.choice(("accept", "reject"))),
            )
        )
        wanted = game.contest.wanted if game.contests else Wanted(("moon",))
        others = (rival,) if ruling.reason == "unsure" else ()
        singer = self._person(game) if rng.random() < 0.3 else None
        is_shared = rng.random() < 0.05
        return moves.Sing(ruling, wanted, others, singer, is_shared, at_s=onset_s + rng.uniform(1, 4))

    def _person(self, game: Game) -> str:
        return self._rng.choice([name for pawn in game.pawns for name in pawn.side.people])

    def _soon(self, game: Game) -> float:
        opens_s = game.contest.opens_s if isinstance(game.phase, Singing) else 0.0
        return max(game.now_s, opens_s) + self._rng.uniform(0.3, 4)
