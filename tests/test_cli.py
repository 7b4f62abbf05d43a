"""The commands, each run in a process of its own."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from itertools import islice
from pathlib import Path

import pytest
import typer

import judge
import lyric_corpus
from judge.cli._app import app
from judge.table._settings import CHOICES
from tests.conftest import JUDGE, run
from tests.sounds import ROOT, SONGS, path_of


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_without_a_command_judge_plays():
    done = run("--terminal")
    assert (done.returncode, done.stderr) == (2, run("play", "--terminal").stderr)
    assert "Who is playing?" in done.stderr
    assert "doctor" in run("--help").stdout


def test_help_imports_no_model_library():
    imports = run("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = set(re.findall(r"\| +(\w+)", imports))
    assert "typer" in imported
    assert not imported & {
        "ctranslate2",
        "huggingface_hub",
        "safetensors",
        "sounddevice",
        "tiktoken",
        "torch",
    }


def test_the_docs_have_every_command_and_option():
    def names(command, path):
        yield path
        yield from (name for each in command.params for name in each.opts if name.startswith("--"))
        for name, subcommand in getattr(command, "commands", {}).items():
            yield from names(subcommand, f"{path} {name}")

    docs = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    found = set(names(typer.main.get_command(app), "judge"))
    assert {"judge songs add", "--realtime"} <= found
    assert {name for name in found if name not in docs} == set()


def test_the_docs_have_every_setting():
    for game, page in (("songs", "song-game.md"), ("chips", "chip-game.md")):
        docs = (ROOT / "docs" / page).read_text(encoding="utf-8")
        assert [
            name for name, each in CHOICES.items() if game in each.games and f"`{name}`" not in docs
        ] == []


def test_the_docs_have_every_public_name():
    docs = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in (*judge.__all__, *lyric_corpus.__all__) if f"`{name}" not in docs] == []


def test_the_demo_shows_an_accept_a_late_start_and_a_used_song(home, tmp_path):
    done = run("demo", cwd=tmp_path)
    assert re.findall(r"That counts|Too late|sung already", done.stdout) == [
        "That counts",
        "Too late",
        "sung already",
    ]
    assert not home.exists()


def test_check_marks_the_five_words_and_the_trigger(home_with_songs):
    done = run("check", path_of("in_time"), "--word", "moon")
    assert "[The *moon* is wearing yellow] socks to bed again tonight" in done.stdout


def test_check_prints_a_ruling_as_json_and_a_no_is_not_an_error(home_with_songs):
    used = ["--used", "Umbrella for a Whale", "--used", "the moon in yellow socks"]
    done = run("check", path_of("again"), "--word", "moon", *used, "--json")
    (ruling,) = records(done)
    assert (done.returncode, ruling["ruling"], ruling["reason"]) == (0, "reject", "song_used")
    assert ruling["song"] == {"id": 1, "title": "The Moon in Yellow Socks", "artist": "The Singing Judge"}
    assert ruling["heard"].startswith("I asked the moon")
    assert ruling["onset_s"] == pytest.approx(3.0, abs=0.15)
    assert ruling["seconds"] > 0


def test_a_batch_prints_a_line_for_each_input_in_order(home_with_songs, tmp_path):
    (tmp_path / "takes").mkdir()
    shutil.copy(path_of("in_time"), tmp_path / "takes" / "a.ogg")
    good = {"file": "takes/a.ogg", "word": "moon"}
    lines = [
        (good, "ok"),
        ({**good, "file": "gone.wav"}, "gone.wav does not exist"),
        ('{"file": "takes/a.ogg", "wo', "Line 3 of"),
        ({**good, "word": "the moon"}, "must be one word"),
        ({"file": "takes/a.ogg"}, 'has no "word"'),
        ({**good, "deadline": True}, '"deadline" that is not a number'),
        ({**good, "used": [{}]}, '"used" that is not text'),
        ({**good, "deadline": 1}, "late"),
        (
            {**good, "file": "takes\\a.ogg", "deadline": None, "used": ["The Moon in Yellow Socks"]},
            "song_used",
        ),
    ]
    text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\r\n" for line, _ in lines)
    (tmp_path / "list.jsonl").write_bytes(text.encode("utf-16"))
    done = run("check", "--batch", tmp_path / "list.jsonl", "--json")
    assert done.returncode == 2
    for (line, expected), result in zip(lines, records(done), strict=True):
        assert result["file"] == (None if isinstance(line, str) else line["file"])
        assert expected in result.get("error", "") or expected == result["reason"]


def test_a_batch_in_real_time_gives_the_same_ruling(home_with_songs, tmp_path):
    (tmp_path / "list.jsonl").write_text(json.dumps({"file": str(path_of("five_words")), "word": "moon"}))
    done = run("check", "--batch", tmp_path / "list.jsonl", "--realtime", "--json")
    assert (done.returncode, records(done)[0]["reason"]) == (0, "ok")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "gone.wav", "--word", "moon"], "gone.wav does not exist"),
        (["check", SONGS, "--word", "moon"], "songs.jsonl is not an audio file"),
        (["check", path_of("hum"), "--word", "blue moon"], "must be one word"),
        (["check", path_of("hum")], "--word"),
        (["check", "--batch", "gone.jsonl"], "gone.jsonl does not exist"),
        (["check", "a.wav", "--batch", "b.jsonl"], "not both"),
        (["check", path_of("hum"), "--word", "moon", "--offline"], "While online"),
        (["songs", "add", "gone.txt"], "gone.txt does not exist"),
        (["songs", "show", "7"], "no song 7"),
        (["songs", "find"], "Give some words"),
    ],
    ids=range(10),
)
def test_bad_input_is_explained_before_any_model_is_fetched(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_MODELS", str(tmp_path / "models"))
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert not (tmp_path / "models").exists()


def test_no_network_on_first_use(tmp_path):
    with socket.socket() as deaf:  # bound but not listening, so it refuses
        deaf.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        done = run("demo", env=os.environ | {"JUDGE_MODELS": str(tmp_path), "HF_ENDPOINT": hub})
    assert done.returncode == 2
    assert "Check the internet connection" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_output_to_a_full_disk(home_with_songs, flags):
    with Path("/dev/full").open("w") as full:
        done = run("songs", "list", *flags, stdout=full)
    assert (done.returncode, done.stderr) == (2, "The disk is full. Free some space and try again.\n")


def test_songs_are_added_found_shown_listed_and_removed():
    added = records(run("songs", "add", SONGS, "--json"))
    whale = {"id": 4, "title": "Umbrella for a Whale", "artist": "The Singing Judge"}
    assert (len(added), added[3]) == (4, whale)
    assert records(run("songs", "add", SONGS, "--json")) == added
    line = "It covered half an eyebrow and no other part at all"
    found = records(run("songs", "find", "covered half an eye brow", "--json"))
    assert found[0] == {**whale, "line": line, "score": 100}
    (shown,) = records(run("songs", "show", 4, "--json"))
    assert (line in shown["lyrics"], shown["source"]) == (True, "songs.jsonl")
    assert records(run("songs", "remove", 4, "--json")) == [whale]
    assert records(run("songs", "list", "--json")) == added[:3]


def test_one_bad_file_or_row_stops_no_other_and_the_summary_says_so(tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"title": "Cut", "lyr\n{"title": "Whole", "lyrics": "la la la"}')
    done = run("songs", "add", tmp_path / "bad.jsonl", tmp_path / "gone.txt", SONGS, SONGS, "--json")
    assert (done.returncode, len(records(done))) == (2, 9)
    assert re.search(r"Line 1 of .*bad.jsonl is not valid JSON.*\n.*gone.txt does not exist", done.stderr)
    assert "Added 5, already known 4, skipped 2." in done.stderr


def test_a_kill_during_an_import_leaves_only_whole_songs(tmp_path):
    lyrics = {f"Song {n}": f"The kettle sings at {n} past four\n" * 40 + "The end" for n in range(6000)}
    lines = (json.dumps({"title": title, "lyrics": words}) for title, words in lyrics.items())
    (tmp_path / "many.jsonl").write_text("\n".join(lines))
    with subprocess.Popen(
        [*JUDGE, "songs", "add", tmp_path / "many.jsonl", "--json"], stdout=subprocess.PIPE
    ) as add:
        assert len(list(islice(add.stdout, 1000))) == 1000
        time.sleep(0.2)  # into the next transaction
        add.kill()
    with lyric_corpus.Songbook() as book:
        book._verify()
        assert 1000 <= len(book) < 6000
        assert all(song.lyrics == lyrics[song.title] for song in book)
        assert len(book.find(word="kettle", limit=6000)) == len(book)


def test_the_catalogue_and_the_taught_lines_are_listed(home_with_songs):
    listed = records(run("songs", "list", "--catalogue", "--json"))
    assert [(each["title"], each["artist"]) for each in listed] == [
        (song.title, song.artist) for song in lyric_corpus.catalogue()
    ]
    with lyric_corpus.Songbook() as book:
        book.teach("my uncle keeps a walrus", "Walrus Days")
    assert records(run("songs", "list", "--taught", "--json")) == [
        {"id": 5, "title": "Walrus Days", "artist": "", "line": "my uncle keeps a walrus"}
    ]


def test_a_title_is_printed_as_text():
    with lyric_corpus.Songbook() as book:
        book.add([lyric_corpus.Song("[/red] :smile: {0} \x1b[2J", lyrics="la")])
    assert run("songs", "list").stdout.strip() == "1  [/red] :smile: {0} ?[2J"


def test_doctor_names_what_is_still_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_MODELS", str(tmp_path))
    report = run("doctor").stdout
    assert re.search(r"to do +Whisper small .*judge demo --model small", report)
    assert re.search(r"to do +Songbook .*judge songs add", report)


def test_doctor_finds_a_damaged_songbook(home_with_songs):
    with (home_with_songs / "songbook.sqlite").open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    done = run("doctor", "--model", "base")
    assert done.returncode == 2
    assert re.search(r"FAULT +Songbook .*damaged", done.stdout)
