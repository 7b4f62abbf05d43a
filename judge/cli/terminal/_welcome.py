"""The questions before a game."""

from dataclasses import replace

import typer

from judge._errors import InputError
from judge.cli._console import complain, out, text
from judge.games._sides import Side, listed, parse_sides
from judge.table._saved_game import unfinished_sides
from judge.table._settings import Settings


def wants_to_resume() -> bool:
    if not (sides := unfinished_sides()):
        return False
    out.print(text(f"{listed(side.name for side in sides)} did not finish their game."))
    return typer.confirm("Go on with it?", default=True)


def ask_for_sides(last_time: str) -> tuple[Side, ...]:
    out.print(
        text("\nWho is playing?", "bold"),
        "Type 3 to 10 names with commas between, clockwise round the table.",
    )
    out.print(text("For example: Ann, Bo, Cy. A team can name its members: Reds=Di+Ed.", "dim"))
    while True:
        try:
            return parse_sides(typer.prompt("Names", default=last_time or None))
        except InputError as error:
            complain(str(error))


def ask_about_lyrics(settings: Settings) -> Settings:
    if settings.fetch_lyrics is not None:
        return settings
    out.print(text("\nI need lyrics to know which songs are real.", "bold"))
    out.print(
        "I can fetch them from lrclib.net while you play. It is sent only titles and artists, never sound."
    )
    settings = replace(settings, fetch_lyrics=typer.confirm("Fetch lyrics?", default=True))
    settings.save()
    return settings
