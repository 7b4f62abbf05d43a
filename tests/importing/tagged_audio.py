"""Audio files that hold only tags."""

import struct

from tests.importing.files import LRC, LYRICS, TIMED, zipped


def id3(*frames, title="Café Cat"):
    named = [(b"TIT2", b"\x03" + title.encode()), (b"TPE1", "\x03Zoë".encode()), *frames]
    body = b"".join(name + struct.pack(">IH", len(content), 0) + content for name, content in named)
    size = bytes(len(body) >> shift & 0x7F for shift in (21, 14, 7, 0))
    return b"ID3\x03\x00\x00" + size + body + b"\xff\xfb\x90\x00" + bytes(400)


def uslt(text):
    return b"USLT", b"\x03eng\x00" + text.encode()


def sylt(text):
    lines = (line.encode() + struct.pack(">BI", 0, 1000 * at) for at, line in enumerate(text.split("\n")))
    return b"SYLT", b"\x03eng\x02\x01\x00" + b"".join(lines)


def flac(**tags):
    comments = [f"{name}={text}".encode() for name, text in tags.items()]
    block = struct.pack("<II", 0, len(comments)) + b"".join(struct.pack("<I", len(c)) + c for c in comments)
    return b"fLaC\x00\x00\x00\x22" + bytes(34) + b"\x84" + len(block).to_bytes(3) + block


def mp4(**tags):
    def atom(name, content):
        return struct.pack(">I", len(content) + 8) + name + content

    items = (
        atom(b"\xa9" + name.encode(), atom(b"data", struct.pack(">II", 1, 0) + text.encode()))
        for name, text in tags.items()
    )
    meta = atom(b"meta", bytes(4) + atom(b"ilst", b"".join(items)))
    return atom(b"ftyp", b"M4A " + bytes(4)) + atom(b"moov", atom(b"udta", meta))


AUDIO = {
    "USLT": id3(uslt(LYRICS)),
    "SYLT": id3(sylt(LYRICS)),
    "LRC in USLT": id3(uslt(TIMED)),
    "a stub beside SYLT": id3(uslt("To come"), sylt(LYRICS)),
    "Vorbis": flac(TITLE="Café Cat", ARTIST="Zoë", LYRICIST="Nobody", UNSYNCEDLYRICS=LYRICS),
    "named by its LRC": flac(LYRICS=LRC),
    "MP4": mp4(nam="Café Cat", ART="Zoë", lyr=LYRICS.replace("\n", "\r")),
    "zipped": zipped({"a.mp3": id3(uslt(LYRICS))}),
}
