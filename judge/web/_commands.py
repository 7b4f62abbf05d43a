"""Who may do what: the table screen everything, and a phone only its own side's part."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from judge.audio._switchboard import Switchboard
from judge.games._refusal import RefusedError
from judge.games._sides import Side, check_sides
from judge.games.chips._moves import Foul, GotIt, Spin
from judge.games.songs import _moves as moves
from judge.games.songs._state import Naming, Rolling
from judge.table import _voice_store
from judge.table._chip_view import secret_of
from judge.table._either_game import ChipGame, Game, SongGame
from judge.table._kinds import kind_called, kind_of
from judge.table._live_game import STALE
from judge.table._party import Party
from judge.web._messages import Begin, Message, Numbered, Plain, Setting, Worded, YesOrNo
from judge.web._seats import Seat

_PLAIN_MOVES: dict[str, type[moves.Move]] = {
    **moves.BY_WORD,
    "play_card": moves.PlayCard,
    "end": moves.EndEarly,
    "spin": Spin,
    "foul": Foul,
}
_NOT_FROM_A_PHONE = "Only the table screen can do that."
_NOT_YOURS_TO_PASS = "It is not yours to pass."
_SUGGESTER = ThreadPoolExecutor(1)  # however many phones ask, Whisper keeps the other cores


async def obey_host(party: Party, message: Message) -> Any:
    match message:
        case Begin(sides=given, game=game, practice=practice):
            _check(party.live is None and not party.is_changing_games, "A game is on already.")
            sides = tuple(replace(Side.parse(side.name), pawn=side.pawn) for side in given)
            check_sides(sides, kind_called(game).seats)
            party.begin(sides, game, practice=practice and party.options.attended and game == "songs")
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
        case Plain(type="reveal"):
            return _reveal(party, party.playing().table.game, message)
        case _:
            await _make(party, _move(message), message)
    return None


async def obey_phone(party: Party, seat: Seat, message: Message) -> Any:
    game = party.playing().table.game
    match message:
        case Plain(type="reveal"):
            _check(seat.gives_clues(game), "Only the clue-giver may see the item.")
            return _reveal(party, game, message)
        case YesOrNo(type="ballot", yes=yes, side=voter):
            _check(voter in (None, seat.side), "A phone votes only for its own side.")
            move: moves.Move = moves.Ballot(seat.side, yes)
        case Numbered(type="challenge") | Plain(type="countdown"):
            _check(not game.dispute, "There is a dispute already.")
            move = _move(message)
        case _ if isinstance(game, ChipGame):
            move = _in_the_chip_game(game, seat, message)
        case _:
            move = _in_the_song_game(game, seat.side, message)
    await _make(party, move, message)
    return None


async def suggest(party: Party) -> list[dict[str, str]]:
    errand = partial(party.library.suggest, party.game, family=party.settings.family)
    ideas = await asyncio.wrap_future(_SUGGESTER.submit(errand))
    return [asdict(idea) for idea in ideas]


def _in_the_song_game(game: SongGame, side: str, message: Message) -> moves.Move:
    match message:
        case Plain(type="claim"):
            return _claim(game, side, side)
        case Worded(type="name", text=member):
            _check(member in game.pawn(side).side.members, "A phone names only its own team's members.")
            return _claim(game, side, member)
        case Worded(type="call") | Plain(type="play_card"):
            _check(side == game.tunesmith, f"It is {game.tunesmith}'s turn.")
        case Plain(type="pass"):
            _check(side == _on_the_spot(game), _NOT_YOURS_TO_PASS)
        case Numbered(type="roll"):
            _check(isinstance(game.phase, Rolling) and game.phase.side == side, "It is not your roll.")
        case _:
            raise RefusedError(_NOT_FROM_A_PHONE)
    return _move(message)


def _in_the_chip_game(game: ChipGame, seat: Seat, message: Message) -> moves.Move:
    """No team awards itself the chips, or calls a foul on another: that takes the table."""
    turn = game.turn
    is_asked = turn is not None and turn.category == "Big Question" and turn.team == seat.side
    leads = is_asked or seat.gives_clues(game)
    match message:
        case Plain(type="spin"):
            _check(leads, "Only the clue-giver spins the top.")
        case Plain(type="pass"):
            _check(seat.side == turn.rival if turn and turn.steal else leads, _NOT_YOURS_TO_PASS)
        case _:
            raise RefusedError(_NOT_FROM_A_PHONE)
    return _move(message)


def _reveal(party: Party, game: Game, message: Message) -> dict[str, Any]:
    """The one way in which an item leaves the server. The asker was checked against this very `game`."""
    _check_seen(party, message)
    secret = secret_of(game, family=party.settings.family) if isinstance(game, ChipGame) else None
    if secret is None:
        raise RefusedError("There is no item to show.")
    return asdict(secret)


def _claim(game: SongGame, side: str, singer: str) -> moves.Name:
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
        case Worded(type="got_it", text=side):
            return GotIt(side)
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
    kind = kind_of(party.playing().table.game.setup)
    _check(isinstance(move, kind.moves), f"That is no part of {kind.title}.")
    loop = asyncio.get_running_loop()
    refusals: asyncio.Queue[str] = asyncio.Queue()

    def reply(refusal: str) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(refusals.put_nowait, refusal)

    seen = None if isinstance(move, moves.Pause) else message.seen  # a pause is wanted whatever has happened
    party.playing().tap(move, seen, reply)
    if refusal := await refusals.get():
        raise RefusedError(refusal)


def _on_the_spot(game: SongGame) -> str:
    return game.drawn.side if game.drawn else game.tunesmith


def _check_seen(party: Party, message: Message) -> None:
    """For what is no move, and so does not pass through the game's own thread."""
    _check(message.seen == party.playing().moment and not party.is_changing_games, STALE)


def _check(holds: bool, refusal: str) -> None:
    if not holds:
        raise RefusedError(refusal)
