"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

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
Game = Annotated[str | None, Option(metavar="songs|chips", help="Which game: by default, songs.")]
Players = Annotated[
    str | None,
    Option(metavar="A,B,C", help="The sides, clockwise from the one that starts. A team: Reds=Ann+Bo"),
]
Seed = Annotated[int | None, Option(metavar="N", help="Gives the same dice, cards and chips again.")]
NoCards = Annotated[bool, Option("--no-cards", help="Play the song game without its cards.")]
Deck = Annotated[
    Path | None, Option(metavar="FILE", readable=False, help="Your own chips, from a spreadsheet.")
]
