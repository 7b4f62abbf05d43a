"""Say any text in any synthetic voice, into a folder.

python -m benchmarks.synthetic.saying FOLDER VOICE TEXT...
"""

import argparse
import re
import zlib
from pathlib import Path

import numpy as np

from benchmarks.synthetic.audio import SAMPLE_RATE, Audio, write_wav
from benchmarks.synthetic.singer import speak
from benchmarks.synthetic.text_to_speech import ESPEAK_VOICES, PIPER_VOICES

VOICES = (*PIPER_VOICES, *ESPEAK_VOICES)
_PAUSE = re.compile(r"\[([0-9.]+)\]")


def speech(text: str, voice: str, speed: float = 1.0) -> Audio:
    """With no silence at either end. "[0.5]" in the text is a pause of that many seconds."""
    pieces = [
        silence(float(piece)) if place % 2 else speak(piece.strip(), voice, speed)
        for place, piece in enumerate(_PAUSE.split(text))
    ]
    return np.concatenate(pieces)


def silence(seconds: float) -> Audio:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def say(text: str, voice: str, folder: Path, speed: float = 1.0) -> Path:
    """Writes the speech as a WAV file, unless the folder has it already."""
    slug = "-".join(re.findall(r"\w+", text.lower()))[:60]
    path = folder / f"{voice}-{slug}-{zlib.crc32(f'{text} {speed}'.encode()):08x}.wav"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_wav(path, speech(text, voice, speed))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write each text as a WAV file, and print its path.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("voice", choices=VOICES)
    parser.add_argument("texts", nargs="+")
    arguments = parser.parse_args()
    for text in arguments.texts:
        print(say(text, arguments.voice, arguments.folder))
