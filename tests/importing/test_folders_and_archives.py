"""Folders, archives, and the limits on them."""

import gzip
import os
import zipfile

import pytest

from lyric_corpus import SongbookError
from lyric_corpus.importing import _limits
from tests.importing.files import CAT, LINE, LYRICS, PICTURE, SPACES, TEXT, gather, saved, sentences, zipped


def test_a_folder_is_read_in_order_and_a_bad_file_stops_no_other(tmp_path):
    for name in ("c.txt", "b/2.txt", "b/1.txt", "...and a.txt", ".hidden.txt", ".git/x", "__MACOSX/x.txt"):
        saved(tmp_path, name, LYRICS)
    for name, content in {
        "a.lrc": PICTURE,
        "cover.png": PICTURE,
        "README.md": "Songs",
        "x.py": "pass",
    }.items():
        saved(tmp_path, name, content)
    songs, skips = gather(tmp_path)
    assert [title for title, _, _ in songs] == ["...and a", "1", "2", "c"]
    assert sentences(skips) == [f"{tmp_path / 'a.lrc'} is not a text file. Save it as plain text."]
    assert len(sentences(skips, faults=False)) == 3


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_link_loops_and_pipes_do_not_hold_a_folder_up(tmp_path):
    saved(tmp_path, "inner/a.txt", TEXT)
    (tmp_path / "inner" / "up").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    os.mkfifo(tmp_path / "pipe")
    songs, skips = gather(tmp_path)
    assert songs == [CAT]
    assert [(skip.where, skip.is_fault) for skip in skips] == [
        (str(tmp_path / "pipe"), False),
        (str(tmp_path / "self"), True),
    ]


def test_paths_in_an_archive_are_only_names(tmp_path):
    members = {"../up.txt": LYRICS, f"{tmp_path}/top.txt": LYRICS, "a\\b.txt": LYRICS, "__MACOSX/c": LYRICS}
    archive = saved(tmp_path, "in/a.zip", zipped(members | {"\x1b[2J.txt": ""}))
    songs, skips = gather(archive)
    assert [title for title, _, _ in songs] == ["up", "top", "b"]
    assert sentences(skips) == [f"?[2J.txt in {archive} is empty."]
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]


def test_a_damaged_member_gives_no_song_and_stops_no_other(tmp_path):
    archive = zipped({"a.jsonl": f"{LINE}\n" * 500 + "END", "b.txt": TEXT}, zipfile.ZIP_STORED)
    songs, [skip] = gather(saved(tmp_path, "a.zip", archive.replace(b"END", b"end")))
    assert (songs, skip.where.split()[0], skip.is_fault) == ([CAT], "a.jsonl", True)


def test_a_cut_gzip_file_gives_no_song_at_all(tmp_path):
    songs, [skip] = gather(saved(tmp_path, "a.gz", gzip.compress(f"{LINE}\n".encode() * 30_000)[:-4]))
    assert (songs, skip.is_fault) == ([], True)


def test_archives_nest_up_to_the_limit(read):
    content = gzip.compress(TEXT.encode())
    for _ in range(_limits.MOST_NESTING - 1):
        content = zipped({"inner": content})
    assert read("a.zip", content) == [CAT]
    with pytest.raises(SongbookError, match="past the limit of 4 layers"):
        read("a.zip", zipped({"inner": content}))


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MOST_FILE_MEGABYTES", SPACES * 2, "over the limit of 1 MB"),
        ("MOST_SHEET_MEGABYTES", b"la\n" * 400_000, "over the limit of 1 MB"),
        ("MOST_JSON_MEGABYTES", b"[{" + SPACES * 2, "over the limit of 1 MB. Save it as JSON Lines"),
        ("MOST_UNPACKED_MEGABYTES", gzip.compress(SPACES * 2), "unpacks to over the limit of 1 MB"),
        ("MOST_UNPACKED_MEGABYTES", zipped({"a": SPACES, "b": SPACES}), "unpacks to over the limit of 1 MB"),
        ("ANY_EXPANSION_MEGABYTES", zipped({"a": gzip.compress(SPACES * 4)}), "500 times the packed size"),
        ("MOST_MEMBERS", zipped({"a": TEXT, "b": TEXT}), "over the limit of 1 files"),
        ("MOST_MEMBERS", zipped({"a": zipped({"b": TEXT})}), "over the limit of 1 files"),
    ],
    ids=range(8),
)
def test_a_limit_is_named(read, monkeypatch, limit, content, message):
    monkeypatch.setattr(_limits, limit, 1)
    with pytest.raises(SongbookError, match=message):
        read("a", content)


def test_a_member_that_is_too_large_is_refused_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_UNPACKED_MEGABYTES", 1)
    songs, [skip] = gather(saved(tmp_path, "a.zip", zipped({"a": SPACES * 2, "b": TEXT})))
    assert (songs, "over the limit" in skip.reason) == ([CAT], True)
