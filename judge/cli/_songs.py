"""judge songs: looks things up in the songbook, and removes them."""

from typing import Annotated

import typer

from judge._errors import InputError
from judge.cli import _filling
from judge.cli._console import err, out, print_json, text
from judge.cli._options import Json
from judge.cli._song_lines import print_song
from lyric_corpus import Songbook, catalogue
from lyric_corpus._song import TAUGHT, song_name

app = typer.Typer(help="Fetch, add, find, show, list and remove songs.", no_args_is_help=True)
app.command()(_filling.fetch)
app.command()(_filling.add)

_Id = Annotated[int, typer.Argument(metavar="ID", help="The song's number, as 'list' and 'find' show it.")]


@app.command()
def find(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="Some of a lyric, or a title.")
    ] = None,
    word: Annotated[
        str | None, typer.Option("--word", metavar="WORD", help="Only songs with this word.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find songs by a misheard line, a title or a word: the best, then the best known."""
    with Songbook() as songbook:
        matches = songbook.find(" ".join(words or ()), word=word)
        if not matches:
            _say_nothing_found(songbook)
    for match in matches:
        print_song(match.song, as_json, line=match.line, score=match.score)
        if not as_json:
            out.print(text(f"{'':8}{match.line} ({match.score:.0f}%)", "dim"))


@app.command()
def show(song_id: _Id, as_json: Json = False) -> None:
    """Print a song's lyrics."""
    with Songbook() as songbook:
        song = songbook.get(song_id)
    if as_json:
        print_song(song, as_json, lyrics=song.lyrics, source=song.source, year=song.year)
    else:
        out.print(
            text(song_name(song), "bold"), text(f"From {song.source}\n", "dim"), text(song.lyrics), sep="\n"
        )


@app.command("list")
def list_songs(
    of_catalogue: Annotated[
        bool, typer.Option("--catalogue", help="The songs that 'fetch' looks for, best known first.")
    ] = False,
    taught: Annotated[bool, typer.Option("--taught", help="Only the lines that a table taught.")] = False,
    as_json: Json = False,
) -> None:
    """List every song in the songbook."""
    if of_catalogue and taught:
        raise InputError("Give --catalogue or --taught, not both.")
    if of_catalogue:
        _list_catalogue(as_json)
        return
    with Songbook() as songbook:
        for song in songbook.taught() if taught else songbook:
            is_line = song.source == TAUGHT
            print_song(song, as_json, **({"line": song.lyrics} if is_line else {}))
            if is_line and not as_json:
                out.print(text(f"{'':8}Taught: {song.lyrics}", "dim"))
        if not len(songbook):
            _say_nothing_found(songbook)


@app.command()
def remove(song_id: _Id, as_json: Json = False) -> None:
    """Take a song, or a taught line, out of the songbook."""
    with Songbook() as songbook:
        song = songbook.remove(song_id)
    if as_json:
        print_song(song, as_json)
    else:
        out.print(text(f"Removed {song_name(song)}."))


def _list_catalogue(as_json: bool) -> None:
    for song in catalogue():
        if as_json:
            print_json({"title": song.title, "artist": song.artist, "year": song.year})
        else:
            out.print(text(song_name(song)))


def _say_nothing_found(songbook: Songbook) -> None:
    err.print("No song fits." if len(songbook) else "The songbook is empty. Fill it with: judge songs fetch")
