"""Lyrics in the tags of audio files."""

import os
import struct
import tracemalloc

import pytest

from tests.importing.files import CAT, LYRICS, gather, saved
from tests.importing.tagged_audio import AUDIO, id3, uslt


@pytest.mark.parametrize("kind", AUDIO)
def test_lyrics_are_read_from_audio_tags(read, kind):
    assert read("track", AUDIO[kind]) == [CAT]


def test_audio_without_lyrics_is_no_fault_but_cut_tags_are(tmp_path):
    for name, content in {
        "a.mp3": id3(),
        "b.mp3": AUDIO["USLT"][:80],
        "Hum.mp3": id3(uslt(LYRICS), title=""),
    }.items():
        saved(tmp_path, name, content)
    songs, skips = gather(tmp_path)
    assert (songs, [skip.is_fault for skip in skips]) == ([("Hum", "Zoë", LYRICS)], [False, True])


def test_the_sound_in_an_audio_file_is_not_read(tmp_path):
    path = saved(tmp_path, "a.mp3", AUDIO["USLT"])
    gather(path)  # so that imports are not counted
    os.truncate(path, 50_000_000)
    tracemalloc.start()
    songs, _ = gather(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (songs, peak < 1_000_000) == ([CAT], True)


@pytest.mark.parametrize("unit", [b"\x01", b"\x02"], ids=["frames", "milliseconds"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"\x00", "latin-1"), (b"\x01", "utf-16"), (b"\x03", "utf-8")]
)
@pytest.mark.parametrize(
    "pieces",
    ["The| ket|tle| hums|\nA| sau|cer", "The |ket|tle |hums\r|A |sau|cer", "The| ket|tle| hums|A| sau|cer"],
)
def test_lyrics_timed_by_the_syllable_are_joined(read, pieces, mark, encoding, unit):
    timed = ((f"{piece}\0".encode(encoding), 300 * at) for at, piece in enumerate(pieces.split("|")))
    body = b"".join(text + struct.pack(">I", time) for text, time in timed)
    frame = b"SYLT", mark + b"eng" + unit + b"\x01" + "\0".encode(encoding) + body
    assert read("track", id3(frame)) == [("Café Cat", "Zoë", "The kettle hums\nA saucer")]
