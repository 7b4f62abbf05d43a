"""Puts a party together, and keeps it going on a page or in the terminal."""

import os
import signal
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import typer

from judge._errors import InputError, JudgeError
from judge.audio._playback import Playback
from judge.audio._room import Room
from judge.cli._console import complain, err, text
from judge.cli._games import Asked
from judge.cli._story import print_story
from judge.cli.terminal._plain import play_plainly
from judge.cli.terminal._welcome import ask_about_lyrics, ask_for_sides, wants_to_resume
from judge.games._sides import Side
from judge.table._ears import Ears, models_for
from judge.table._party import Options, Party
from judge.table._saved_game import SavedGame, resumable
from judge.table._settings import Settings
from judge.table._storage import StorageError
from lyric_corpus import Songbook

_INTERRUPTED = 130  # the exit status that shells give Ctrl-C
_POLL_S = 0.2
_BROWSER_S = 15.0  # for one that is still opening when the judge fails


@dataclass(frozen=True)
class Request:
    asked: Asked
    resume: bool
    recording: Path | None
    device: str | None
    engine: str
    model: str | None
    options: Options

    def saved_game(self) -> SavedGame:
        saved = SavedGame.resume()
        self.asked.check_against(saved.folder, saved.history.game.setup)
        return saved

    def load_ears(self) -> Ears:
        return Ears(self.engine, self.model, offline=self.options.offline, hurried=self.options.attended)


def host_on_page(request: Request, port: int, *, opens_browser: bool, phones: bool) -> None:
    from judge.audio._switchboard import Switchboard
    from judge.web._server import Server  # brings the web libraries

    first_model = models_for(request.model)[0].name
    source = Playback(request.recording) if request.recording else Switchboard(request.device)
    with Songbook() as songbook:
        party = Party(source, songbook, Settings.load(), request.options)
        server = Server(party, port, first_model=first_model, phones=phones)
        # Before any page connects, which would otherwise bring back the game that it last saw.
        _start(party, request.saved_game() if request.resume else None, request.asked.sides)
        if not (request.resume or request.asked.sides):
            _mention_damage(party)
        _tell_the_story(party)
        with _leaving_well(party), party, server:
            err.print(text(f"The table screen is at {server.url}", "bold"), "(Ctrl-C here stops the judge)")
            if server.phones.url:
                err.print(text(f"Phones join at {server.phones.url}"))
            if opens_browser:  # where the browser is one that runs in the terminal, opening it waits
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            try:
                party.ears = request.load_ears()
            except JudgeError as error:
                party.failure = error
            while not party.failure:
                time.sleep(_POLL_S)
            server.was_visited.wait(_BROWSER_S if opens_browser else 0)  # so that the page says why
            raise party.failure


def host_in_terminal(request: Request, *, has_keyboard: bool) -> None:
    settings, asked = Settings.load(), request.asked
    needs_set_up = asked.sides is None and not request.resume
    if needs_set_up and not has_keyboard:
        raise InputError(
            f"Who is playing? Run judge in a terminal, or give the names: --players {asked.example}"
        )
    source = Playback(request.recording) if request.recording else Room(request.device)
    saved = request.saved_game() if request.resume or (needs_set_up and wants_to_resume(asked)) else None
    newcomers = ask_for_sides(asked, settings) if needs_set_up and not saved else None
    if newcomers and not request.options.offline:
        settings = ask_about_lyrics(settings)
    with Songbook() as songbook:
        err.print("Getting ready…")
        party = Party(source, songbook, settings, request.options, request.load_ears())
        if not has_keyboard:
            _tell_the_story(party)
        notices = party.taking_notices() if has_keyboard else nullcontext()
        with _leaving_well(party, "--terminal --resume"), notices, party:
            _start(party, saved, asked.sides)
            if has_keyboard:
                from judge.cli.terminal._terminal import Terminal  # brings the keyboard library

                Terminal(party).run(newcomers)
            else:
                play_plainly(party)


def _start(party: Party, saved: SavedGame | None, sides: tuple[Side, ...] | None) -> None:
    if saved:
        party.resume(saved)
    elif sides:
        party.begin(sides, opening_roll=False)


def _mention_damage(party: Party) -> None:
    try:
        resumable()
    except StorageError as error:
        party.answer = str(error)
        complain(str(error))


def _tell_the_story(party: Party) -> None:
    party.watchers.append(lambda update: print_story(update, family=party.settings.family))


@contextmanager
def _leaving_well(party: Party, to_resume: str = "--resume") -> Iterator[None]:
    is_leaving = False

    def leave(*_: object) -> None:
        nonlocal is_leaving
        if is_leaving:  # every move is on the disk, and Python would crash if it ended under a busy model
            os._exit(_INTERRUPTED)
        is_leaving = True
        raise KeyboardInterrupt

    for sign in (signal.SIGINT, signal.SIGTERM):
        signal.signal(sign, leave)
    try:
        yield
    except (KeyboardInterrupt, Exception) as error:
        # A library that is interrupted as it loads raises an error of its own.
        if not is_leaving and not isinstance(error, KeyboardInterrupt):
            raise
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        for folder in filter(Path.exists, party.recordings):
            err.print(text(f"The game is recorded in {folder}"))
        if party.is_unfinished and not party.failure:
            err.print(f"The game is saved. Go on with: judge play {to_resume}")
