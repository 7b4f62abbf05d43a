"""One song as files, and ways to save and read them."""

import gzip
import io
import json
import zipfile

from hypothesis import HealthCheck, settings

from lyric_corpus import read_songs

LYRICS = "The café cat won’t share her chair\nShe sheds a little everywhere"
LINE = json.dumps({"title": "Café Cat", "artist": "Zoë", "lyrics": LYRICS}, ensure_ascii=False)
TEXT = f"Title: Café Cat\nArtist: Zoë\n\n{LYRICS}\n"
CSV = f'title,artist,lyrics\nCafé Cat,Zoë,"{LYRICS}"\n'
TIMED = "".join(f"[00:0{second}.00]{line}\n" for second, line in enumerate(LYRICS.split("\n")))
LRC = f"[ti:Café Cat]\n[ar:Zoë]\n{TIMED}"
CAT = ("Café Cat", "Zoë", LYRICS)
SPACES = b" " * 600_000
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))

# Each example overwrites the same file.
sharing_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def gather(source):
    """The songs, and what was skipped."""
    skips = []
    return [
        (song.title, song.artist, song.lyrics) for song in read_songs(source, on_skip=skips.append)
    ], skips


def sentences(skips, *, faults=True):
    return [f"{skip.where} {skip.reason}." for skip in skips if skip.is_fault == faults]


def saved(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(as_bytes(content))
    return folder / name


WAYS = {
    "plain": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 LE without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "UTF-32 without a mark": lambda text: text.encode("utf-32-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode("mac-roman"),
    "pasted from Windows": lambda text: text.encode().replace("’".encode(), b"\x92"),
    "DOS end": lambda text: f"{text}\x1a".encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"inner": text}),
}
