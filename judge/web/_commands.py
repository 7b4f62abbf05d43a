"""Who may do what: the table screen everything, and a phone only its own side's part."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from judge.audio._switchboard import Switchboard
from judge.games._refusal import RefusedError
from judge.games._sides import Side, check_sides
from judge.games.songs import _moves as moves
from judge.games.songs._state import Game, Naming, Rolling
from judge.table import _voice_store
from judge.table._live_game import STALE
from judge.table._party import Party
from judge.web._messages import Begin, Message, Numbered, Plain, Setting, Worded, YesOrNo

_PLAIN_MOVES: dict[str, type[moves.Move]] = {
    **moves.BY_WORD,
    "play_card": moves.PlayCard,
    "end": moves.EndEarly,
}
_NOT_FROM_A_PHONE = "Only the table screen can do that."
_SUGGESTER = ThreadPoolExecutor(1)  # however many phones ask, Whisper keeps the other cores


async def obey_host(party: Party, message: Message) -> Any:
    match message:
        case Begin(sides=given, practice=practice):
            _check(party.live is None and not party.is_changing_games, "A game is on already.")
            sides = tuple(replace(Side.parse(side.name), pawn=side.pawn) for side in given)
            check_sides(sides)
            party.begin(sides, practice=practice and party.options.attended)
        case Plain(type="again"):
            _check_seen(party, message)
            party.play_again()
        case Plain(type="set_up"):
            _check_seen(party, message)
            party.put_away()
        case Setting(name=name, value=value):
            party.change_setting(name, value)
        case Worded(type="microphone", text=name):
            if not isinstance(party.source, Switchboard):
                raise RefusedError("The judge is listening to a recording.")
            await asyncio.to_thread(party.source.choose, name)
        case Numbered(type="play_take", number=attempt):
            party.play_take(attempt)
        case Worded(type="name_song", text=name):
            _check_seen(party, message)
            party.name_song(name)
        case Plain(type="meet_everyone"):
            party.meet_everyone()
        case Worded(type="forget_voice", text=name):
            await asyncio.to_thread(_voice_store.forget, name)
        case Plain(type="forget_voices"):
            await asyncio.to_thread(_voice_store.forget_all)
        case Plain(type="suggest"):
            return await suggest(party)
        case _:
            await _make(party, _move(message), message)
    return None


async def obey_phone(party: Party, side: str, message: Message) -> None:
    game = party.playing().table.game
    match message:
        case Plain(type="claim"):
            move: moves.Move = _claim(game, side, side)
        case Worded(type="name", text=member):
            _check(member in game.pawn(side).side.members, "A phone names only its own team's members.")
            move = _claim(game, side, member)
        case YesOrNo(type="ballot", yes=yes, side=voter):
            _check(voter in (None, side), "A phone votes only for its own side.")
            move = moves.Ballot(side, yes)
        case Worded(type="call") | Plain(type="play_card"):
            _check(side == game.tunesmith, f"It is {game.tunesmith}'s turn.")
            move = _move(message)
        case Plain(type="pass"):
            _check(side == _on_the_spot(game), "It is not yours to pass.")
            move = _move(message)
        case Numbered(type="roll"):
            _check(isinstance(game.phase, Rolling) and game.phase.side == side, "It is not your roll.")
            move = _move(message)
        case Numbered(type="challenge") | Plain(type="countdown"):
            _check(not game.dispute, "There is a dispute already.")
            move = _move(message)
        case _:
            raise RefusedError(_NOT_FROM_A_PHONE)
    await _make(party, move, message)


async def suggest(party: Party) -> list[dict[str, str]]:
    errand = partial(party.library.suggest, party.game, family=party.settings.family)
    ideas = await asyncio.wrap_future(_SUGGESTER.submit(errand))
    return [asdict(idea) for idea in ideas]


def _claim(game: Game, side: str, singer: str) -> moves.Name:
    question = game.question
    _check(question is not None or isinstance(game.phase, Naming), "Nobody is asking who sang.")
    _check(side in game.contest.singers and not game.dispute, "You cannot score with this one.")
    _check(not question or question.side is None or question.is_by_voice, "Someone has claimed it already.")
    return moves.Name(singer)


def _move(message: Message) -> moves.Move:
    match message:
        case Plain(type=name) if name in _PLAIN_MOVES:
            return _PLAIN_MOVES[name]()
        case Worded(type="call", text=word):
            return moves.Call(word)
        case Worded(type="name", text=side):
            return moves.Name(side)
        case Worded(type="join", text=side):
            return moves.Join(Side.parse(side))
        case Worded(type="leave", text=side):
            return moves.Leave(side)
        case YesOrNo(type="answer", yes=yes):
            return moves.Answer(yes)
        case YesOrNo(type="ballot", yes=yes, side=str(side)):
            return moves.Ballot(side, yes)
        case Numbered(type="roll", number=total):
            return moves.Roll(total)
        case Numbered(type="challenge", number=attempt):
            return moves.Challenge(attempt)
        case Numbered(type="overrule", number=attempt):
            return moves.Overrule(attempt)
    raise RefusedError("Only a phone can do that.")


async def _make(party: Party, move: moves.Move, message: Message) -> None:
    """The game's own thread makes it, unless the game has moved on from what the page showed."""
    loop = asyncio.get_running_loop()
    refusals: asyncio.Queue[str] = asyncio.Queue()

    def reply(refusal: str) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(refusals.put_nowait, refusal)

    seen = None if isinstance(move, moves.Pause) else message.seen  # a pause is wanted whatever has happened
    party.playing().tap(move, seen, reply)
    if refusal := await refusals.get():
        raise RefusedError(refusal)


def _on_the_spot(game: Game) -> str:
    return game.drawn.side if game.drawn else game.tunesmith


def _check_seen(party: Party, message: Message) -> None:
    """For what is no move, and so does not pass through the game's own thread."""
    _check(message.seen == party.playing().moment and not party.is_changing_games, STALE)


def _check(holds: bool, refusal: str) -> None:
    if not holds:
        raise RefusedError(refusal)
