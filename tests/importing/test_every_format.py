"""What holds for every text format."""

import contextlib
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyric_corpus import Song
from lyric_corpus._textfile import UnreadableTextError
from lyric_corpus.formats._detect import Unsung, is_marked_up, parse
from tests.importing.sheets import song, sung

# A song is verses of lines of words, and a word is its syllables.
WORDS = ["ket-tle", "mar-ma-lade", "tea", "won't", "ca-fé", "o-ver", "the", "moon", "sau-cer", "hums", "and"]
LINES = st.lists(st.sampled_from([word.split("-") for word in WORDS]), min_size=2, max_size=6)
SONGS = st.lists(st.lists(LINES, min_size=2, max_size=2), min_size=1, max_size=4)


def text_of(line, within=""):
    return " ".join(within.join(word) for word in line)


def numbered(verses):
    return list(enumerate(line for verse in verses for line in verse))


def as_plain(verses):
    stanzas = ("\n".join(f"G    D7\n{text_of(line)}" for line in verse) for verse in verses)
    return "Title: Tea\nArtist: Zoë\n\n" + "\n\n".join(f"Verse {n}:\n{s}" for n, s in enumerate(stanzas, 1))


def as_lrc(verses):
    lines = [f"[{n:02}:01.50]{text_of(line, f'<{n:02}:02.00>')}" for n, line in numbered(verses)]
    return "[ti:Tea]\n[ar:Zoë]\n" + "\n".join(reversed(lines))


def as_chordpro(verses):
    stanzas = ("\n".join(f"[G]{text_of(line, '[D/F#]')}" for line in verse) for verse in verses)
    return "{title: Tea}\n{artist: Zoë}\n" + "".join(f"{{sov}}\n{stanza}\n{{eov}}\n" for stanza in stanzas)


def as_ultrastar(verses):
    rows = ["#TITLE:Tea", "#ARTIST:Zoë", "#BPM:200"]
    for n, line in numbered(verses):
        rows += [f": {n} 1 -2 {' ' * (not at)}{part}" for word in line for at, part in enumerate(word)]
        rows += [f"* {n} 1 0 ~", f"- {n}"]
    return "\n".join([*rows, "E"])


def as_openlyrics(verses):
    texts = ("<br/>".join(escape(text_of(line, "|")) for line in verse) for verse in verses)
    parts = [f'<verse name="v{n}"><lines>{text}</lines></verse>' for n, text in enumerate(texts)]
    order = " ".join(f"v{n}" for n in range(len(verses)))
    return (
        '<song xmlns="http://openlyrics.info/namespace/2009/song"><properties><titles><title>Tea</title></titles>'
        f"<verseOrder>{order}</verseOrder></properties><lyrics>{''.join(reversed(parts))}</lyrics></song>"
    ).replace("|", '<chord root="G"/>')


def as_abc(verses):
    staves = ("".join(f"w: {text_of(verse[n], '- ')}\n" for verse in verses) for n in range(2))
    return "X:1\nT:Tea\nK:G\n" + "".join(f"GABc|dcBA|\n{staff}" for staff in staves)


def as_srt(verses):
    cue = "{0}\n00:{0:02}:01,000 --> 00:{0:02}:05,000\n<i>♪ {1} ♪</i>\n"
    return "\n".join(cue.format(n, text_of(line)) for n, line in numbered(verses))


def as_vtt(verses):
    cue = "cue{0}\n{0:02}:01.000 --> {0:02}:05.000 align:start\n<v Zoë>{1}\n"
    return "WEBVTT\n\n" + "\n".join(cue.format(n, text_of(line)) for n, line in numbered(verses))


WRITERS = [as_plain, as_lrc, as_chordpro, as_ultrastar, as_openlyrics, as_abc, as_srt, as_vtt]
SAMPLE = [[[["ket", "tle"], ["hums"]], [["o", "ver"], ["tea"]]], [[["the"], ["moon"]], [["sau", "cer"]]]]


@pytest.mark.parametrize("write", WRITERS)
@given(verses=SONGS)
def test_a_song_comes_back_from_every_format(write, verses):
    text = write(verses)
    assert sung(text) == " / ".join(text_of(line) for _, line in numbered(verses))
    assert song(text).title == ("" if write in (as_srt, as_vtt) else "Tea")
    assert is_marked_up(text) == (write is not as_plain)


# In ABC, w: and W: are different fields, and on a plain sheet only capitals are chords.
@pytest.mark.parametrize("write", [write for write in WRITERS if write not in (as_abc, as_plain)])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_keywords_may_be_in_any_letter_case(write, case):
    assert sung(case(write(SAMPLE))) == case("kettle hums / over tea / the moon / saucer")


@pytest.mark.parametrize("write", WRITERS)
@given(data=st.data())
def test_damaged_text_is_read_or_refused(write, data):
    text = write(SAMPLE)
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    damage = data.draw(st.text() | st.text("[]{}<>:#-~*_\\|%\n 019wWX"))
    with contextlib.suppress(UnreadableTextError):
        assert all(isinstance(part, Song | Unsung) for part in parse(text[:start] + damage + text[end:]))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "piece", ["[", "{a ", "<a", " ", "\n", "a-", "1", "[0:1]", "* ", "\nw:a", "\n{chorus}"]
)
def test_a_long_run_of_anything_is_read_or_refused(write, piece):
    text = write(SAMPLE).removesuffix("\nE").rstrip() + piece * (30_000 // len(piece)) + "."
    with contextlib.suppress(UnreadableTextError):
        assert all(isinstance(part, Song | Unsung) for part in parse(text))


@pytest.mark.parametrize(
    "text",
    ["K: Are you there\nT: I am here", "[Chorus]\nTea at [4:30] sharp", "#1 fan of tea", "{oh yes}\nTea"],
)
def test_plain_text_is_not_taken_for_markup(text):
    assert not is_marked_up(text)
