"""The questions before a game."""

from dataclasses import replace

import typer

from judge._errors import InputError
from judge.cli._console import complain, out, text
from judge.cli._games import Asked, sides_for
from judge.games._sides import Side, listed
from judge.table._kinds import CHIPS
from judge.table._saved_game import resumable
from judge.table._settings import Settings
from judge.table._storage import StorageError


def wants_to_resume(asked: Asked) -> bool:
    try:
        game = resumable()
    except StorageError as error:
        complain(str(error))
        return False
    if not game or (asked.game and asked.game.name != game.game):
        return False
    _say(f"{listed(side.name for side in game.sides)} did not finish their game.")
    return typer.confirm("Go on with it?", default=True)


def ask_for_sides(asked: Asked, settings: Settings) -> tuple[Side, ...]:
    last_time = settings.last_sides(asked.kind.name)
    if asked.game is None:
        _say("This is the song game. For the chip game, add: --game chips", "dim")
    _say("\nWho is playing?", "bold")
    if asked.game is CHIPS:
        _say("Type 2 to 4 teams with commas between, clockwise round the table.")
        _say("For example: Reds=Ann+Bo, Blues=Cy+Di. With their names, I say whose go it is.", "dim")
    else:
        _say("Type 3 to 10 names with commas between, clockwise round the table.")
        _say("For example: Ann, Bo, Cy. A team can name its members: Reds=Di+Ed.", "dim")
    if last_time:
        _say("Press Enter for the same as last time.", "dim")
    while True:
        try:
            return sides_for(asked.kind, typer.prompt("Names", default=last_time or None))
        except InputError as error:
            complain(str(error))


def ask_about_lyrics(settings: Settings) -> Settings:
    if settings.fetch_lyrics is not None:
        return settings
    _say("\nI need lyrics to know which songs are real.", "bold")
    _say("I can fetch them from lrclib.net while you play. It is sent only titles and artists, never sound.")
    settings = replace(settings, fetch_lyrics=typer.confirm("Fetch lyrics?", default=True))
    settings.save()
    return settings


def _say(words: str, style: str = "") -> None:
    out.print(text(words, style), soft_wrap=False)  # so that a line breaks between words
