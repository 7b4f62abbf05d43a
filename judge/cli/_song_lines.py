"""Prints a song on one line, for people or as JSON."""

from typing import Any

from judge.cli._console import out, print_json, text
from lyric_corpus._song import Song, song_name


def print_song(song: Song, as_json: bool, **more: Any) -> None:
    if as_json:
        print_json({"id": song.id, "title": song.title, "artist": song.artist, **more})
    else:
        out.print(text(f"{song.id:>6}  {song_name(song)}"))
