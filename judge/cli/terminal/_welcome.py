"""The questions before a game."""

from dataclasses import replace

import typer

from judge._errors import InputError
from judge.cli._console import complain, out, text
from judge.games._sides import Side, listed, parse_sides
from judge.table._saved_game import resumable
from judge.table._settings import Settings
from judge.table._storage import StorageError


def wants_to_resume() -> bool:
    try:
        game = resumable()
    except StorageError as error:
        complain(str(error))
        return False
    if not game:
        return False
    _say(f"{listed(side.name for side in game.sides)} did not finish their game.")
    return typer.confirm("Go on with it?", default=True)


def ask_for_sides(last_time: str) -> tuple[Side, ...]:
    _say("\nWho is playing?", "bold")
    _say("Type 3 to 10 names with commas between, clockwise round the table.")
    _say("For example: Ann, Bo, Cy. A team can name its members: Reds=Di+Ed.", "dim")
    if last_time:
        _say("Press Enter for the same as last time.", "dim")
    while True:
        try:
            return parse_sides(typer.prompt("Names", default=last_time or None))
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
