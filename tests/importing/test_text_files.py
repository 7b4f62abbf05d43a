"""One file: its encoding, its format and its name."""

import gzip
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyric_corpus import SongbookError, read_songs
from lyric_corpus._textfile import read_text
from tests.importing.files import (
    CAT,
    CSV,
    LINE,
    LRC,
    LYRICS,
    PICTURE,
    TEXT,
    WAYS,
    gather,
    saved,
    sentences,
    sharing_a_folder,
    zipped,
)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "text", [LINE + "\n", f"[\n{LINE}\n]", CSV, TEXT, LRC], ids=["jsonl", "json", "csv", "txt", "lrc"]
)
def test_a_file_reads_the_same_however_it_was_saved(read, text, way):
    assert read("download", WAYS[way](text)) == [CAT]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.lrc", "a.mp3", "a.zip", "a.gz"])
@pytest.mark.parametrize("text", [LINE, CSV, TEXT, LRC], ids=["jsonl", "csv", "txt", "lrc"])
def test_the_content_tells_the_format_whatever_the_suffix(read, name, text):
    assert read(name, text) == [CAT]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", f"歌词制作\n{LYRICS.replace('é', 'e')}"),
        ("gbk", "I won’t share, I can’t share"),
        ("gbk", "我的小猫坐在窗户旁边看着外面的雨\n它不想和任何人分享自己的椅子\n" * 2),
        ("big5", "我的小貓坐在窗戶旁邊看著外面的雨\n牠不想和任何人分享自己的椅子\n" * 2),
        ("cp932", "わたしの猫は窓のそばで雨を見ています\nだれにも椅子をゆずりません\n"),
        ("cp949", "우리 고양이는 창가에 앉아서 비를 보고 있어요\n아무에게도 의자를 주지 않아요\n" * 2),
        ("cp1251", "Моя кошка сидит у окна и смотрит на дождь\nОна никому не отдаст свой стул\n"),
        ("cp1250", "Mój kot usiadł na krześle i nie chce zejść\nŚpi całą noc"),
        ("cp1252", "Ação, coração… ¿qué pasó? Größe – déjà vu"),
        ("cp850", "The café cat is très naïve"),
        ("iso8859-7", '<?xml version="1.0" encoding="ISO-8859-7"?><a>γάτα</a>'),
        ("cp1250", "#ENCODING:CP1250\n#TITLE:Kočka"),
        ("utf-8", '<?xml version="1.0" encoding="windows-1250"?><a>Kočka</a>'),
        ("cp1252", '<?xml version="1.0" encoding="rot13"?><a>café</a>'),
        ("utf-16-le", "Моя кошка сидит у окна и смотрит на дождь"),
    ],
)
def test_an_encoding_is_detected(tmp_path, encoding, text):
    assert read_text(saved(tmp_path, "a", text.encode(encoding)), 1) == text


@sharing_a_folder
@given(
    st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_unicode_text_survives(tmp_path, text, encoding):
    assert read_text(saved(tmp_path, "a", f"la {text}".encode(encoding)), 1) == f"la {text}"


def test_accents_may_begin_long_after_the_start(read):
    assert read("a.jsonl", b" \n" * 600_000 + LINE.encode("cp1252")) == [CAT]


@pytest.mark.parametrize(
    ("name", "artist", "title"),
    [
        ("Zoë - Café Cat.txt", "Zoë", "Café Cat"),
        ("Café_Cat.TXT", "", "Café Cat"),
        ("07. Zoë_-_Café Cat.en.vtt.gz", "Zoë", "Café Cat"),
        ("12 - Mr. Cat", "", "Mr. Cat"),
        ("99 Cats.txt", "", "99 Cats"),
    ],
)
def test_plain_text_is_named_by_its_file(read, name, artist, title):
    assert read(name, LYRICS) == [(title, artist, LYRICS)]


def test_what_nobody_sings_is_dropped(read):
    sheet = "[Verse 1]\nThe [G7]café cat won’t share her chair\nChorus: She sheds a little everywhere"
    assert read("Cat.txt", sheet)[0][2].split() == LYRICS.split()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", "", r"a\.jsonl is empty"),
        ("a.jsonl.gz", gzip.compress(LINE.encode())[:-12], "cut short or damaged"),
        ("a.zip", zipped({"a.txt": TEXT})[:-30], "zip file that is cut short or damaged"),
        ("a.zip", zipped({}), r"a\.zip holds no songs"),
        ("a.zip", zipped({"a.png": PICTURE}), r"holds no songs\. a\.png in .* is not a text file"),
        ("a.zip", zipped({"a.txt": TEXT}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        ("a.docx", zipped({"[Content_Types].xml": "<Types/>"}), "office document"),
        ("a.tar", b"a.txt".ljust(257, b"\0") + b"ustar\0", "archive other than zip"),
        ("a.txt", "la di da\n" * 7_000, "over 50,000 characters"),
        ("a.txt", PICTURE, "not a text file"),
        ("a.txt", bytes(1000), "not a text file"),
        ("a.rtf", "{\\rtf1 la}", "cannot be imported"),
        ("a.txt", "<!DOCTYPE html><p>Not found</p>", "cannot be imported"),
        ("a.txt", "#EXTM3U\ncat.mp3", "is a playlist"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_named_with_the_cause(read, name, content, message):
    with pytest.raises(SongbookError, match=message):
        read(name, content)


def test_a_missing_file_is_one_fault(tmp_path):
    assert sentences(gather(tmp_path / "a")[1]) == [f"{tmp_path / 'a'} does not exist. Check its name."]


def test_an_error_in_the_callback_is_the_callers_own(tmp_path):
    def refuse(skipped):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        list(read_songs(saved(tmp_path, "a.jsonl", f"{LINE}\n{{"), on_skip=refuse))


@pytest.mark.parametrize(
    "text", ["<tt><p>Tea</p></tt>", "<song><lyrics>Tea</lyrics></song>", "[Script Info]\nTea"]
)
def test_other_markup_is_refused_and_not_taken_for_words(read, text):
    with pytest.raises(SongbookError, match="plain text"):
        read("a", text)
