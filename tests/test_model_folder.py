"""--model with a larger model or a folder. The folders are made from base, so that they still hear."""

import json
import os
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from judge import Judge, ModelError
from judge.hearing._conversion import is_converted
from judge.hearing._mel import log_mel
from judge.hearing._model_folder import weights_of
from judge.hearing._vocabulary import Vocabulary
from judge.hearing._weights import pinned
from judge.hearing._whisper import Whisper, written
from judge.table._ears import Ears, models_for
from judge.table._record import Recorder, Sitting
from judge.table._saved_game import LOG
from tests.conftest import run
from tests.sounds import ROOT, path_of, sound

FIRST_LAYER = "model.encoder.conv1.weight"


def edit(path, change):
    content = json.loads(path.read_bytes())
    change(content)
    path.write_text(json.dumps(content))


def without_timestamps(tokenizer):
    tokenizer["added_tokens"] = [
        each for each in tokenizer["added_tokens"] if not each["content"][2].isdigit()
    ]


@pytest.fixture(scope="module")
def unusual(judge, tmp_path_factory):
    """All that base is not: float16, 128 bands, with no timestamp tokens and no settings."""
    base, folder = pinned("base").folder, tmp_path_factory.mktemp("my model é")
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(base / name, folder)
    edit(folder / "config.json", lambda config: config.update(num_mel_bins=128))
    edit(folder / "tokenizer.json", without_timestamps)
    (folder / "generation_config.json").write_text("{}")
    tensors = load_file(base / "model.safetensors")
    places = np.arange(1, 81) * 129 / 81 - 1  # of the 80 bands among the 128
    between = np.maximum(0, 1 - abs(places[:, np.newaxis] - np.arange(128)))
    tensors[FIRST_LAYER] = np.einsum("obk,bc->ock", tensors[FIRST_LAYER], between)
    halved = {name: np.ascontiguousarray(each, np.float16) for name, each in tensors.items()}
    save_file(halved, folder / "model.safetensors")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def folder(unusual, tmp_path, monkeypatch):
    """A copy to damage, and a models' folder with base alone."""
    base = pinned("base").folder
    monkeypatch.setenv("JUDGE_MODELS", str(tmp_path / "models"))
    (tmp_path / "models").mkdir()
    pinned("base").folder.symlink_to(base)
    yield shutil.copytree(unusual, tmp_path / "my model")
    for name in ("models", "my model"):
        shutil.rmtree(tmp_path / name)


def check_hears(whisper):
    words = whisper.transcribe(whisper.encode(sound("in_time")))
    assert "moon is wearing yellow socks" in written(words).lower()
    assert 0 < words[1].frames.start < words[4].frames.start


def test_a_folder_takes_smalls_place_is_only_read_and_is_converted_again_when_it_changes(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    before = sorted(folder.iterdir())
    ears = Ears("ctranslate2", "my model", offline=True)
    assert ears.model == ears.larger.weights.name == str(folder.resolve())
    check_hears(ears.larger)
    assert sorted(folder.iterdir()) == before
    assert is_converted(weights_of(folder))

    path = folder / "model.safetensors"
    dates = path.stat()
    with path.open("r+b") as file:
        file.seek(-2, os.SEEK_END)
        file.write(np.float16("nan").tobytes())
    os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert not is_converted(weights_of(folder))
    with pytest.raises(ModelError, match="safetensors is damaged"):
        Whisper(str(folder))


def test_the_openai_engine_takes_a_folder(openai, unusual):
    import whisper

    check_hears(Whisper(str(unusual), "openai"))
    samples = sound("in_time")[:80_000]
    np.testing.assert_allclose(log_mel(samples, 128), whisper.log_mel_spectrogram(samples, 128), atol=1e-3)


def test_an_english_only_model_is_told_no_language(judge):
    tokenizer = pinned("base").read_json("tokenizer.json", offline=True)
    del tokenizer["model"]["vocab"][""]  # the one token that those lack
    for token in tokenizer["added_tokens"]:
        token["id"] -= 1
    vocabulary = Vocabulary(tokenizer)
    assert (vocabulary.start, vocabulary.no_timestamps, len(vocabulary.tokens)) == ([50257], 50362, 51864)


def config(**changes):
    return lambda folder: edit(folder / "config.json", lambda content: content.update(changes))


def content(name, data):
    return lambda folder: (folder / name).write_bytes(data)


def tensors_as(name):
    return lambda folder: (folder / "model.safetensors").rename(folder / name)


FAULTS = {
    "has no tokenizer.json": lambda folder: (folder / "tokenizer.json").unlink(),
    "PyTorch's format": tensors_as("pytorch_model.bin"),
    "converted for CTranslate2": tensors_as("model.bin"),
    "several files": tensors_as("model.safetensors.index.json"),
    "config.json is damaged": content("config.json", b'{"model_'),
    "config.json is not that of a Whisper model .model_type": config(model_type="bert"),
    "d_model": config(d_model="512"),
    "holds no settings": content("generation_config.json", b"[]"),
    "names a token": content("generation_config.json", b'{"suppress_tokens": [99999]}'),
    "tokenizer.json is not that of a Whisper": content("tokenizer.json", b"{}"),
    "51865 tokens, not 51866": config(vocab_size=51866),
    "does not fit config.json .model.encoder.conv1": config(num_mel_bins=80),
    "lacks model.decoder.layers.6": config(decoder_layers=10**9),
    "it also has model.decoder.layers.5": config(decoder_layers=5),
    "cut short": lambda folder: os.truncate(folder / "model.safetensors", 1_000_000),
    "git lfs pull": content("model.safetensors", b"version https://git-lfs.github.com/spec/v1\n"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_wrong_folder_is_refused_with_the_cause(folder, cause):
    FAULTS[cause](folder)
    with pytest.raises(ModelError, match=f"my model cannot be used: .*{cause}"):
        Whisper(str(folder))


def test_a_file_is_no_folder(songbook):
    with pytest.raises(ModelError, match="it is a file"):
        Judge(songbook, model=path_of("in_time"))


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        (None, ["base", "small"]),
        ("small", ["small"]),
        ("medium", ["base", "medium"]),
        ("large-v3-turbo", ["base", "large-v3-turbo"]),
    ],
)
def test_which_models_listen(choice, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small").mkdir()
    assert [each.name for each in models_for(choice) if each] == names


def test_a_model_that_was_asked_for_is_not_quietly_left_out(folder, songbook):
    with pytest.raises(ModelError, match="judge demo --model medium"):
        Judge(songbook, model="medium", offline=True)


def test_a_recorded_game_whose_folder_has_gone_says_what_to_do(tmp_path):
    shutil.copy(ROOT / "tests/formats/game-1.jsonl", tmp_path / LOG)
    Recorder(tmp_path, Sitting(0, 0, "ctranslate2", str(tmp_path / "gone"))).close()
    done = run("replay", tmp_path)
    assert done.returncode == 2
    assert "no model or folder" in done.stderr and "Give --model" in done.stderr
