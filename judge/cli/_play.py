"""judge play: runs a game."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from judge._errors import InputError
from judge.cli._console import out
from judge.cli._games import Asked
from judge.cli._options import Deck, Device, Engine, Game, Model, NoCards, Offline, Players, Seed
from judge.hearing._whisper import DEFAULT_ENGINE
from lyric_corpus._cleaning import clean_name

_PORT = 8642


def play(
    game: Game = None,
    players: Players = None,
    recording: Annotated[
        Path | None,
        typer.Option("--input", metavar="RECORDING", readable=False, help="Hear this, not the microphone."),
    ] = None,
    seed: Seed = None,
    no_cards: NoCards = False,
    deck: Deck = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the last game.")] = False,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in the terminal, with no page.")] = False,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65_535, help="The page's port.")] = _PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    phones: Annotated[bool, typer.Option("--phones", help="Let phones on this network join.")] = False,
    record: Annotated[bool, typer.Option("--record", help="Save the game's sound, for replay.")] = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    device: Device = None,
    offline: Offline = False,
) -> None:
    """Play the song game or the chip game. A bare "judge" does the same."""
    from judge.cli._hosting import Request, host_in_terminal, host_on_page  # slow to import
    from judge.table._party import Options

    asked = Asked.read(game, players, seed, deck, no_cards=no_cards, is_saved=resume)
    if terminal and phones:
        raise InputError("Phones join through the table's page. Give --phones or --terminal, not both.")
    options = Options(
        game=asked.kind.name,
        deck=asked.deck,
        deck_name=clean_name(deck.name) if deck else None,
        seed=seed,
        cards=not no_cards,
        record=record,
        offline=offline,
        attended=not recording,
    )
    request = Request(asked, resume, recording, device, engine, model, options)
    if terminal:
        host_in_terminal(request, has_keyboard=sys.stdin.isatty() and out.is_terminal)
    else:
        host_on_page(request, port, opens_browser=not no_browser, phones=phones)
