"""Write talk.wav: half an hour of talk, laughter and babble that never repeats and holds no order.

python -m benchmarks.synthetic.talk FOLDER [--seed N]

The real speech, noise and crowd in ../shared/eval come once each. talk.jsonl says what lies where.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve

from benchmarks.synthetic.audio import SAMPLE_RATE, Audio, room_hiss, trim_and_level, write_wav
from benchmarks.synthetic.saying import silence, speech
from benchmarks.synthetic.talk_lines import LAUGHS, NEAR_MISSES, small_talk
from benchmarks.synthetic.text_to_speech import ESPEAK_VOICES, PIPER_VOICES

EVALUATION_SET = Path(__file__).resolve().parents[3] / "shared" / "eval"
SECONDS = 30 * 60
SEED = 11
_GAPS_S = (0.25, 0.5, 0.9, 1.3, 1.6)  # some sentences share a take, and some have their own
_BABBLES = 8
_BABBLERS = 3
_RT60_S = 0.4
_ECHOING_SHARE = 0.4
# Cori takes five times as long to make as the others.
_VOICES = ("ljspeech", "john") * 4 + ("cori", *ESPEAK_VOICES)

Piece = tuple[str, Audio]


def write_talk(folder: Path, seed: int = SEED) -> None:
    rng = np.random.default_rng(seed)
    sentences = small_talk(rng)

    def said(text: str, voices: tuple[str, ...] = _VOICES) -> Piece:
        voice = str(rng.choice(voices))
        audio = speech(text, voice, rng.uniform(0.85, 1.15))
        return f"{voice}: {text}", _with_echo(audio, rng) if rng.random() < _ECHOING_SHARE else audio

    def with_gap(piece: Piece) -> Piece:
        return piece[0], np.concatenate([piece[1], silence(rng.choice(_GAPS_S))])

    pieces = [*_recordings(), *(said(text, (*PIPER_VOICES, *_VOICES)) for text in (*NEAR_MISSES, *LAUGHS))]
    for _ in range(_BABBLES):
        talkers = [np.concatenate([said(next(sentences))[1] for _ in range(2)]) for _ in range(_BABBLERS)]
        length = min(map(len, talkers))
        pieces.append(("babble", trim_and_level(np.sum([talker[:length] for talker in talkers], axis=0))))
    pieces = [with_gap(piece) for piece in pieces]
    while sum(len(audio) for _, audio in pieces) < SECONDS * SAMPLE_RATE:
        pieces.append(with_gap(said(next(sentences))))

    pieces = [pieces[place] for place in rng.permutation(len(pieces))]
    sound = np.concatenate([audio for _, audio in pieces])
    folder.mkdir(parents=True, exist_ok=True)
    write_wav(folder / "talk.wav", sound + room_hiss(len(sound), seed))
    starts = np.cumsum([0, *(len(audio) for _, audio in pieces)]) / SAMPLE_RATE
    rows = ({"at_s": round(at, 1), "what": what} for at, (what, _) in zip(starts, pieces, strict=False))
    (folder / "talk.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def _recordings() -> Iterator[Piece]:
    rows = map(json.loads, (EVALUATION_SET / "takes.jsonl").read_text(encoding="utf-8").splitlines())
    for file in ["babble.flac", *(row["file"] for row in rows if row["kind"] in ("speech", "noise"))]:
        target = ["-f", "f32le", "-ar", str(SAMPLE_RATE), "-ac", "1", "-"]
        command = ["ffmpeg", "-v", "error", "-i", str(EVALUATION_SET / file), *target]
        yield file, trim_and_level(np.frombuffer(subprocess.check_output(command), "<f4"))


def _with_echo(audio: Audio, rng: np.random.Generator) -> Audio:
    seconds = np.arange(1, round(_RT60_S * SAMPLE_RATE)) / SAMPLE_RATE
    echo = rng.standard_normal(len(seconds)) * 10 ** (-3 * seconds / _RT60_S)
    return trim_and_level(fftconvolve(audio, np.concatenate([[1.0], echo / np.linalg.norm(echo)])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write half an hour of table talk as one WAV file.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=SEED, help="for other sentences, voices and order")
    arguments = parser.parse_args()
    write_talk(arguments.folder, arguments.seed)
