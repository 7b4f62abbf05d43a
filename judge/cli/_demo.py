"""judge demo: plays one round from recordings, with a songbook of its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from judge import demo as recordings
from judge.cli._console import out, text
from judge.cli._options import Engine, Model, Offline
from judge.cli._verdict import show
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import FIRST_MODEL
from judge.table._judge import Judge
from judge.table._terms import DEADLINE_S
from lyric_corpus import Song, Songbook, read_songs

_FOLDER = Path(recordings.__file__).parent
_WORD = "moon"
_TURNS = {
    "in_time.ogg": "The first singer is quick.",
    "late.ogg": "The second says “um” just in time, and then sings.",
    "again.ogg": "The third tries another verse of the first song.",
}


def demo(engine: Engine = DEFAULT_ENGINE, model: Model = None, offline: Offline = False) -> None:
    """Watch the judge rule on three recordings. No microphone is needed."""
    with TemporaryDirectory() as scratch, Songbook(Path(scratch) / "demo.sqlite") as songbook:
        songbook.add(read_songs(_FOLDER / "songs.jsonl"))
        judge = Judge(songbook, engine=engine, model=model or FIRST_MODEL, offline=offline)
        out.print(text(f"The word is “{_WORD}”. Each singer has {DEADLINE_S:g} seconds to start.", "bold"))
        used: list[Song] = []
        for clip, story in _TURNS.items():
            out.print(f"\n{story}")
            ruling = judge.check(_FOLDER / clip, _WORD, used=used)
            show(ruling)
            if ruling.ruling == "accept" and ruling.song:
                used.append(ruling.song)
    out.print("\nYour turn. Fetch the lyrics of the songs that people know, and sing one:")
    out.print("  judge songs fetch\n  judge check --word WORD")
