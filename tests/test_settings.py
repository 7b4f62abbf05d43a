import json
import shutil
from dataclasses import fields, replace

import pytest

from judge import InputError
from judge.games._house_rules import HouseRules
from judge.games.chips._moves import Timers
from judge.table._settings import CHOICES, Settings
from judge.table._storage import StorageError
from tests.conftest import run
from tests.sounds import ROOT
from tests.stored import disk_full_after

FORMAT_1 = ROOT / "tests" / "formats" / "settings-1.json"


@pytest.fixture
def path(home):
    home.mkdir()
    return shutil.copy(FORMAT_1, home / "settings.json")


def test_a_change_is_remembered_by_the_next_judge():
    assert run("settings", "Clock-Seconds", " 20 ").stdout.split()[:2] == ["clock_seconds", "20"]
    shown = dict(line.split()[:2] for line in run("settings").stdout.splitlines())
    assert list(shown) == list(CHOICES)
    assert (shown["clock_seconds"], shown["family"], shown["real_dice"]) == ("20", "on", "off")


def test_every_house_rule_and_setting_can_be_changed_and_changes_nothing_else():
    assert {each.name for each in (*fields(HouseRules), *fields(Timers))} <= CHOICES.keys()
    for name, choice in CHOICES.items():
        values = [str(each) for each in choice.numbers or choice.words or ("on", "off")]
        values = values[::-1] if name == "least_spin_seconds" else values  # it cannot pass the most
        value = next(each for each in reversed(values) if each != Settings().shown(name))
        Settings().changed(name, value).save()
        loaded = Settings.load()
        assert [each for each in CHOICES if loaded.shown(each) != Settings().shown(each)] == [name]
        assert loaded.shown(name) == value


@pytest.mark.parametrize(
    ("name", "value", "saying"),
    [
        ("clock", "20", "no setting called 'clock'. Choose from: clock_seconds"),
        ("players", "A,B,C", "no setting called"),
        *(
            ("clock_seconds", value, "from 5 to 60")
            for value in ("4", "61", "-5", "7.5", "on", "", "9" * 9999)
        ),
        ("family", "maybe", "either on or off"),
        ("least_spin_seconds", "41", "cannot be over most_spin_seconds: that would be from 41 to 40"),
        ("most_spin_seconds", "19", "that would be from 20 to 19"),
    ],
    ids=lambda text: text[:20],
)
def test_a_senseless_change_is_refused(name, value, saying):
    with pytest.raises(InputError, match=saying):
        Settings().changed(name, value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_however_an_editor_saved_it(path, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent="\t", ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    switches = (
        "real_dice",
        "always_count_down",
        "other_forms_count",
        "speech_counts",
        "failed_tries_use_songs",
    )
    rules = HouseRules(clock_seconds=20, question_seconds=8, board_steps=40, cards=False)
    assert Settings.load() == Settings(
        rules=replace(rules, **dict.fromkeys(switches, True)),
        family=False,
        sound=False,
        fetch_lyrics=False,
        players="Ann,Reds=Bob+Zoë,健太",
        has_practised=True,
    )


def test_what_the_file_leaves_out_has_its_default(path):
    path.write_text('{"rules": {"real_dice": "on"}}')
    assert Settings.load() == Settings(rules=HouseRules(real_dice=True))


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "is empty"),
        ('{\n"family": true\n"sound": true}', "line 3 is not valid JSON"),
        ("[]", "not a JSON object"),
        ("[" * 100_000, "too deeply nested"),
        (" " * 1_000_001, "over the limit of 1 MB"),
        ('{"version": 2, "colour": "red"}', "format 2, from a newer singing-judge"),
        ('{"version": "two"}', "“version” is not a whole number"),
        ('{"family": "maybe"}', "value for “family”"),
        ('{"rules": 3}', "value for “rules”"),
        ('{"rules": {"clock_seconds": 1}}', "clock_seconds is a whole number from 5 to 60"),
        ('{"rules": {"clock_secs": 20}}', "no setting called 'clock_secs'"),
        ('{"clock_seconds": 20}', "“clock_seconds” belongs inside “rules”"),
        ('{"rules": {"steal_seconds": 20}}', "“steal_seconds” belongs inside “timers”"),
        ('{"timers": {"family": false}}', "“family” belongs outside “timers”"),
        ('{"timers": {"steal_seconds": 1}}', "steal_seconds is a whole number from 3 to 60"),
        ('{"timers": {"least_spin_seconds": 50}}', "the shortest spin cannot be the longer"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unusable_file_is_named_with_its_fault(path, text, saying):
    path.write_text(text)
    with pytest.raises(StorageError, match=saying) as raised:
        Settings.load()
    assert str(path) in str(raised.value)


def test_a_file_from_a_newer_judge_is_not_overwritten(path):
    path.write_text('{"version": 2}')
    done = run("settings", "family", "on")
    assert (done.returncode, path.read_text()) == (2, '{"version": 2}')
    assert "Upgrade" in done.stderr


def test_a_full_disk_leaves_the_settings_as_they_were(path):
    with disk_full_after(100), pytest.raises(StorageError, match="the disk is full"):
        Settings().save()
    assert [each.read_bytes() for each in path.parent.iterdir()] == [FORMAT_1.read_bytes()]
