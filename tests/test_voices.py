"""Knowing who sang: the voiceprint, the stored voices, and whole recorded games."""

import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from benchmarks import evaluation_set
from benchmarks.rooms import at_table
from judge._errors import InputError
from judge.audio._chunks import SAMPLE_RATE
from judge.audio._takes import BLOCK_SAMPLES, Take
from judge.cli._app import app
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.songs import _moves as moves
from judge.games.songs._history import History
from judge.hearing._recognition import Person, recognise
from judge.hearing._two_voices import before_others_join, begin_together
from judge.hearing._voiceprint import voiceprint
from judge.table._new_game import new_game
from judge.table._record import Recorder, Sitting
from judge.table._saved_game import SavedGame
from judge.table._song_voices import SongVoices
from judge.table._table import Table
from judge.table._takes import KeptTakes
from judge.table._voice_store import VoiceKeeper, forget, stored_voices
from judge.table._voices import MOST_LESSONS, KnownVoices, Lesson, people_of
from lyric_corpus import Song, Songbook
from tests.conftest import run
from tests.players import said
from tests.song_game.driver import good
from tests.sounds import ROOT, cough, scene, sound, tone

FORMAT_1 = ROOT / "tests" / "formats" / "voices-1.json"
PLAYERS = ("Ann", "Bob", "Carol")
# Three synthetic voices. The first of each is learned, and the rest are to be recognised.
SUNG_BY = {"Ann": ("in_time",), "Bob": ("late", "other_song", "unknown"), "Carol": ("no_trigger", "again")}


def person(name, side=None, takes=1, **fields):
    prints = tuple(voiceprint(sound(each)) for each in SUNG_BY.get(name, ())[:takes])
    return Person(name, side or name, prints, **fields)


def whose(samples, *people, **options):
    found = recognise(voiceprint(samples), people, **options)
    return found and found.name


def lessons():
    return [Lesson(f"0/{name}", name, person(name).takes[0]) for name in PLAYERS]


def setup_for(players=PLAYERS):
    return new_game(parse_sides(",".join(players)), HouseRules(), seed=0, cards=False)


@pytest.mark.parametrize(("take", "singer"), [("other_song", "Bob"), ("unknown", "Bob"), ("again", "Carol")])
def test_a_voice_is_known_in_another_song_however_loud(take, singer):
    for gain in (1, 0.02):
        assert whose(sound(take) * gain, *map(person, PLAYERS)) == singer


def test_a_stranger_is_not_taken_for_a_known_voice_unless_they_are_of_its_team():
    assert whose(sound("again"), person("Ann"), person("Bob"), Person("Carol", "Carol")) is None
    known = [person("Ann"), person("Bob"), person("Carol", "Reds")]
    assert whose(sound("again"), *known, Person("Di", "Di")) is None
    assert whose(sound("again"), *known, Person("Di", "Reds")) == "Carol"


def test_two_voices_that_are_alike_are_asked_about_unless_they_are_one_side():
    twin = replace(person("Bob"), name="Twin", side="Twin")
    assert whose(sound("unknown"), person("Bob"), twin, person("Ann")) is None
    assert whose(sound("unknown"), person("Bob"), replace(twin, side="Bob"), person("Ann")) == "Bob"


def test_a_voice_from_today_has_no_advantage_over_one_from_another_room():
    assert whose(sound("again"), person("Ann", is_from_today=False), person("Bob"), person("Carol")) is None
    old, new = (replace(each, name="Ann") for each in lessons()[:2])
    ann, *_ = people_of(setup_for().sides, [replace(old, is_from_today=False), new])
    assert ann.takes == (new.voice,)


@pytest.mark.parametrize("samples", [scene(0), scene(3), np.zeros(SAMPLE_RATE * 2), cough(2), tone(0.5)])
def test_a_sound_with_too_little_voice_has_no_print(samples):
    assert voiceprint(samples) is None
    assert not begin_together(samples)


def mixed(one, other, after_s=0.0):
    first = sound(one)
    return first + np.pad(sound(other), (round(after_s * SAMPLE_RATE), len(first)))[: len(first)]


def test_two_who_begin_together_are_told_from_one_and_from_one_who_joins_in():
    assert begin_together(mixed("in_time", "other_song"))
    assert not any(begin_together(sound(each)) for takes in SUNG_BY.values() for each in takes)
    joined = mixed("in_time", "other_song", after_s=2)
    assert not begin_together(joined)
    assert len(before_others_join(joined)) / SAMPLE_RATE == pytest.approx(2.3, abs=0.4)
    assert len(before_others_join(sound("in_time"))) == len(sound("in_time"))


class Round:
    """Ann has called a word, and someone has been accepted for the given sound."""

    def __init__(self, folder, known, samples, **options):
        self.table = Table(History.begin(setup_for()), KeptTakes(folder))
        self.voices = SongVoices(self.table, VoiceKeeper().keep)
        if known is not None:
            self.voices.adopt(KnownVoices(tuple(known)))
        self.make(moves.Call("moon")).keep(samples)
        sing = moves.Sing(replace(good(), onset_s=1.0), self.table.game.contest.wanted, at_s=5)
        self.sing = self.voices.told_apart(sing, **options)
        self.make(self.sing)

    def keep(self, samples):
        self.table.takes.keep(1000, Take(SAMPLE_RATE, samples))

    def make(self, move):
        self.table.make(move)
        self.voices.follow()
        return self


def kept():
    return {each.name: each.takes for each in stored_voices()}


def test_what_the_table_says_is_stored_and_taken_back(tmp_path):
    game = Round(tmp_path, [], sound("late"))
    assert (game.sing.singer, kept()) == (None, {})
    for move, expected in (
        (moves.Name("Bob"), {"Bob": 1}),
        (moves.Name("Carol"), {"Carol": 1}),
        (moves.Undo(), {"Bob": 1}),
        (moves.Undo(), {}),
    ):
        game.make(move)
        assert kept() == expected == {each.name: len(each.takes) for each in game.voices.people if each.takes}


def test_a_take_that_was_ruled_on_early_gets_a_second_chance_and_is_learned_whole(tmp_path):
    game = Round(tmp_path, lessons(), sound("again")[:SAMPLE_RATE], will_grow=True)
    assert game.sing.singer is None
    game.keep(sound("again"))
    assert game.voices.heard_out(1000, 9) == moves.Recognise(1000, "Carol", at_s=9)

    game = Round(tmp_path, [], sound("again")[: 2 * SAMPLE_RATE]).make(moves.Name("Carol"))
    game.keep(sound("again"))
    assert game.voices.heard_out(1000, 9) is None
    (lesson,) = VoiceKeeper().news(["carol"]).lessons
    assert lesson.voice.seconds == pytest.approx(voiceprint(sound("again")).seconds, abs=0.1)


def test_names_that_each_stand_for_several_voices_are_asked_about(tmp_path):
    ann, bob, carol = lessons()
    more = [
        replace(bob, voice=voiceprint(sound("unknown"))),
        replace(carol, voice=voiceprint(sound("again"))),
    ]
    assert Round(tmp_path, [ann, bob, carol, *more], sound("in_time")).sing.singer == "Ann"
    swapped = [replace(more[0], name="Carol"), replace(more[1], name="Bob")]
    assert Round(tmp_path, [ann, bob, carol, *swapped], sound("in_time")).sing.singer is None


def test_a_game_that_was_recorded_without_voices_has_none(tmp_path):
    together = mixed("in_time", "other_song")
    assert Round(tmp_path, [], together).sing.is_shared
    assert not Round(tmp_path, None, together).sing.is_shared
    assert Round(tmp_path, None, sound("late")).make(moves.Name("Bob")).voices.known is None


def test_a_game_hears_of_a_deleted_voice_and_does_not_write_it_back():
    keeper, (ann, bob, carol) = VoiceKeeper(), lessons()
    keeper.keep([ann, bob], [])
    assert keeper.news(PLAYERS) == KnownVoices((ann, bob))
    assert keeper.news(PLAYERS) is None
    forget("ANN")
    keeper.keep([replace(carol, take=str(number)) for number in range(MOST_LESSONS + 2)], [])
    assert keeper.news(["Ann", "Bob"]) == KnownVoices((bob,))
    assert kept() == {"Bob": 1, "Carol": MOST_LESSONS}


@pytest.fixture
def stored(home):
    home.mkdir()
    (home / "voices.json").write_bytes(FORMAT_1.read_bytes())
    return home / "voices.json"


def test_format_1_still_names_its_singers(stored):
    names = ("Ann", "Фёдор", "[b]Cy")
    people = people_of(setup_for(names).sides, VoiceKeeper().news(names).lessons)
    assert not any(each.is_from_today for each in people)
    assert whose(sound("unknown"), *people) == "Фёдор"


def test_voices_are_listed_and_forgotten(stored):
    def voices(*arguments):
        return CliRunner().invoke(app, ["voices", *arguments], catch_exceptions=False).stdout

    assert "[b]Cy 1 take, last on 2020-09-1" in voices()
    for arguments, saying in ((["Di"], "no voice for “Di”"), ([], "either a name or --all")):
        with pytest.raises(InputError, match=saying):
            voices("forget", *arguments)
    voices("forget", "фёдор")
    listed = map(json.loads, voices("list", "--json").splitlines())
    assert {each["name"]: each["takes"] for each in listed} == {"Ann": 1, "[b]Cy": 1}
    stored.write_text("{")
    damaged = run("voices")
    assert damaged.returncode == 2 and f"{stored} is damaged" in damaged.stderr
    voices("forget", "--all")
    assert not stored.exists()


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"version":1', '"version":2', "from a newer singing-judge"),
        ('"version":1,', "", "no “version”"),
        ('"lessons"', '"songs"', "no “lessons”"),
        ('"measures":[', '"measures":[0.5,', "lesson 1 makes no sense"),
        ('"seconds":', '"seconds":NaN,"was":', "lesson 1 makes no sense"),
        ("]}]}", "", "is damaged"),
    ],
)
def test_a_game_goes_on_without_a_damaged_file_and_leaves_it_alone(stored, caplog, old, new, saying):
    stored.write_text(text := stored.read_text().replace(old, new, 1))
    keeper = VoiceKeeper()
    assert keeper.news(PLAYERS) is None
    keeper.keep(lessons(), [])
    assert (caplog.text.count(saying), stored.read_text()) == (1, text)


def replayed(known, *parts):
    """The events of a folder such as `--record` saves. A move among the parts is a key."""
    saved, position = SavedGame.create(setup_for()), 0
    recorder = Recorder(saved.folder, Sitting(0, 0, "ctranslate2", "base"))
    for part in (KnownVoices(tuple(known)), *parts):
        if isinstance(part, np.ndarray):
            recorder.hear(part[: len(part) // BLOCK_SAMPLES * BLOCK_SAMPLES])
            position += len(part) // BLOCK_SAMPLES * BLOCK_SAMPLES
        else:
            recorder.note(position, part)
    recorder.close()
    saved.close(finished=False)
    done = run("replay", saved.folder, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def sides(events, kind):
    return [each["side"] for each in events if each["type"] == kind]


def test_a_replay_goes_by_the_recorded_voices_and_notices_the_tunesmith(home_with_songs):
    ann, bob, carol = lessons()
    VoiceKeeper().keep([ann, replace(bob, name="Carol"), replace(carol, name="Bob")], [])
    before = (home_with_songs / "voices.json").read_bytes()
    race = scene(1, "in_time", 3, "other_song", 2)
    events = replayed([ann, bob, carol], moves.Call("moon"), race, moves.Name("Bob"))
    assert (sides(events, "ruling"), sides(events, "moved")) == (["Ann", "Bob"], ["Bob"])
    assert (home_with_songs / "voices.json").read_bytes() == before


@pytest.mark.skipif(not evaluation_set.FOLDER.is_dir(), reason="needs the real singers in ../shared/eval")
def test_three_real_singers_are_named_twice_each_and_then_their_pawns_move_unasked(home):
    takes = {take.name: take for take in evaluation_set.takes()}
    numbers = {"Ann": [20, 21, 38], "Bob": [22, 23, 24], "Carol": [25, 26, 52]}  # nine different songs
    named, shuffled = ["Bob", "Carol", "Ann"] * 2, ["Carol", "Ann", "Bob"]
    parts, titles = [], set()
    for place, singer in enumerate(order := [*named, *shuffled]):
        take = takes[f"song-{numbers[singer].pop(0):03}"]
        titles |= set(take.labels["songs"])
        heard = at_table(
            scene(1, take.samples(), 2), evaluation_set.seeded(take.name), evaluation_set.rms(take.samples())
        )
        parts += [moves.Call(take.labels["word"]), heard]
        if place < len(named):
            parts.append(scene(0.5, said(f"judge_{singer.lower()}"), 1.5))
    with Songbook() as book:
        rows = (row for row in evaluation_set.corpus_rows() if row["title"] in titles)
        book.add(Song(row["title"], row["artist"], row["lyrics"]) for row in rows)
    events = replayed([], *parts)
    assert sides(events, "ruling") == sides(events, "moved") == order
    assert not (home / "voices.json").exists()
