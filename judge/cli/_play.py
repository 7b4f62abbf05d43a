"""judge play: runs the song game."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from judge._errors import InputError
from judge.audio._live import LiveSource
from judge.audio._playback import Playback
from judge.audio._room import Room
from judge.cli._console import err, out, text
from judge.cli._options import Device, Engine, Game, Model, NoCards, Offline, Players, Seed, check_game
from judge.cli._story import print_story
from judge.cli.terminal._plain import play_plainly
from judge.cli.terminal._welcome import ask_about_lyrics, ask_for_sides, wants_to_resume
from judge.games._sides import parse_sides
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import Ears
from judge.table._party import Options, Party
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from lyric_corpus import Songbook

_INTERRUPTED = 130  # the exit status that shells give Ctrl-C


def play(
    game: Game = "songs",
    players: Players = None,
    recording: Annotated[
        Path | None,
        typer.Option("--input", metavar="RECORDING", readable=False, help="Hear this, not the microphone."),
    ] = None,
    seed: Seed = None,
    no_cards: NoCards = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the last game.")] = False,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in the terminal.")] = False,
    record: Annotated[bool, typer.Option("--record", help="Save the game's sound, for replay.")] = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    device: Device = None,
    offline: Offline = False,
) -> None:
    """Play the song game. A bare "judge" does the same."""
    check_game(game)
    sides = None if players is None else parse_sides(players)
    settings = Settings.load()
    has_keyboard = sys.stdin.isatty() and out.is_terminal
    needs_set_up = sides is None and not resume
    if needs_set_up and not has_keyboard:
        raise InputError("Who is playing? Run judge in a terminal, or give the names: --players Ann,Bo,Cy")

    with ExitStack() as stack:
        source: LiveSource = Playback(recording) if recording else Room(device)
        saved = SavedGame.resume() if resume or (needs_set_up and wants_to_resume()) else None
        if needs_set_up and saved is None:
            sides = ask_for_sides(settings.players)
            settings = settings if offline else ask_about_lyrics(settings)
        songbook = stack.enter_context(Songbook())
        err.print("Getting ready…")
        ears = Ears(engine, model, offline=offline, hurried=recording is None)
        options = Options(
            seed=seed, cards=not no_cards, record=record, offline=offline, attended=not recording
        )
        party = Party(source, ears, songbook, settings, options)
        if not has_keyboard:
            party.watchers.append(lambda update: print_story(update, family=settings.family))
        if saved:
            party.resume(saved)
        elif sides and (recording or not needs_set_up):
            party.begin(sides, opening_roll=False)
        try:
            with party:
                if has_keyboard:
                    from judge.cli.terminal._terminal import Terminal  # brings the keyboard library

                    Terminal(party).run(sides if needs_set_up and not recording and not saved else None)
                else:
                    play_plainly(party)
        except KeyboardInterrupt:
            raise typer.Exit(_INTERRUPTED) from None
        finally:
            _say_goodbye(party)


def _say_goodbye(party: Party) -> None:
    for folder in party.recordings:
        err.print(text(f"The game is recorded in {folder}"))
    if party.is_unfinished and not party.failure:
        err.print("The game is saved. Go on with: judge play --resume")
