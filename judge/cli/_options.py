"""Options that several commands share."""

from typing import Annotated

from typer import Option

from judge._errors import InputError

Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Engine = Annotated[str, Option(metavar="ctranslate2|openai", help="What runs Whisper.")]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME|FOLDER",
        help="By default base hears every take, and small those in doubt. tiny, base or small listens alone. "
        "medium, large-v3-turbo or a folder takes small's place.",
    ),
]
Device = Annotated[
    str | None, Option(metavar="NAME", help="The microphone: its number, or part of its name.")
]
Offline = Annotated[bool, Option("--offline", help="Download nothing.")]
Game = Annotated[str, Option(metavar="songs", help="Which game.")]
Players = Annotated[
    str | None,
    Option(metavar="A,B,C", help="The sides, clockwise from the first Tunesmith. A team: Reds=Ann+Bo"),
]
Seed = Annotated[int | None, Option(metavar="N", help="Gives the same dice and cards again.")]
NoCards = Annotated[bool, Option("--no-cards", help="Play without the cards.")]


def check_game(name: str) -> None:
    if name != "songs":
        raise InputError(f"There is no game called {name!r}. Choose from: songs.")
