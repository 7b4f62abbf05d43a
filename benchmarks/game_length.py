"""How long a song game lasts, played through the real rules with the chances that the board is tuned to."""

import random

from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from judge.games.songs._history import History
from judge.games.songs._state import Calling, Game, Naming, Over, Voting
from judge.ruling._ruling import Ruling

ROUND_MINUTES = 1.0  # for each trigger word, with its proof; those of the Challenge and Sudden Death too
CARD_MINUTES = 0.5  # more, for a card that is sung or performed
_STUMPED = 0.3
_PROOFS_FAILED = 0.3
_CARDS_WON = 0.7


def minutes(sides: int, seed: int, steps: int = 0) -> float:
    rng = random.Random(seed)
    setup = moves.Setup(
        sides=tuple(Side(f"Side {number}") for number in range(sides)),
        seed=seed,
        rules=HouseRules(),
        board=Board.laid_out(sides, steps),
        deck=deck(),
    )
    history, total = History.begin(setup), 0.0
    while not isinstance(history.game.phase, Over):
        history = history.after(_next_move(history.game, rng))
        for event in history.events:
            total += ROUND_MINUTES * (event.type == "trigger")
            total += CARD_MINUTES * (event.type == "card" and history.game.drawn is not None)
    return total


def _next_move(game: Game, rng: random.Random) -> moves.Move:
    at_s, drawn = game.now_s + 1, game.drawn
    match game.phase:
        case Calling() if game.stage == "round" and game.pawn(game.tunesmith).kept and not game.played:
            return moves.PlayCard(at_s=at_s)
        case Calling():
            return moves.Call("moon", at_s=at_s)
        case Naming():
            return moves.Name(rng.choice(game.contest.singers), at_s=at_s)
        case Voting():
            return moves.Answer(bool(drawn and drawn.songs_sung) or rng.random() < _CARDS_WON, at_s=at_s)
    contest = game.contest
    chances = {"race": 1 - _STUMPED, "proof": 1 - _PROOFS_FAILED, "card": _CARDS_WON}
    is_half_won = bool(drawn and drawn.songs_sung)  # a card is one draw of luck, however many steps it has
    if contest.singers and (is_half_won or rng.random() < chances[contest.kind]):
        good = Ruling(ruling="accept", reason="ok", explanation="", onset_s=contest.starts_s + 1)
        return moves.Sing(good, contest.wanted, at_s=contest.starts_s + 2)
    return moves.Elapse(at_s=contest.buzzer_s)
