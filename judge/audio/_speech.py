"""Text in the system's own voice."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from judge._errors import InputError
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._clip import read_clip

_WORDS_PER_MINUTE = "195"  # a tenth faster than the engines' own pace
_PATIENCE_S = 10.0  # PowerShell takes seconds to start on a busy machine
_PEAK = 0.5  # leaves room for a cue on top
_AUDIBLE = 0.01  # of the peak
_MARGIN_SAMPLES = SAMPLE_RATE // 100

# Both files lie in the engine's working folder, so that no command holds anything but constants.
_TEXT = "text.txt"
_SOUND = "speech.wav"
_POWERSHELL_SCRIPT = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; $voice.Rate = 1; "
    f"$voice.SetOutputToWaveFile('{_SOUND}'); "
    f"$voice.Speak([IO.File]::ReadAllText('{_TEXT}')); $voice.Dispose()"
)
_ESPEAK_OPTIONS = ["-v", "en-us", "-b", "1", "-s", _WORDS_PER_MINUTE, "-f", _TEXT, "-w", _SOUND]
_SYSTEM_ENGINES = {
    "darwin": [["say", "-r", _WORDS_PER_MINUTE, "-f", _TEXT, "-o", _SOUND, "--data-format=LEF32@22050"]],
    "win32": [["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL_SCRIPT]],
}
_OTHER_ENGINES = [["espeak-ng", *_ESPEAK_OPTIONS], ["espeak", *_ESPEAK_OPTIONS]]
# [[...]] is a command to say and phonemes to espeak; <...> is SSML; a backslash opens a tag in SAPI.
_MARKUP = re.compile(r"[\[\]<>\\]")


def say(text: str) -> Samples | None:
    """None where there is no voice, or it fails. It waits for the engine, for a second or more on Windows."""
    plain = "".join(letter if letter.isprintable() else " " for letter in _MARKUP.sub(" ", text)).strip()
    if not plain:
        return None
    for name, *options in [*_SYSTEM_ENGINES.get(sys.platform, []), *_OTHER_ENGINES]:
        if program := shutil.which(name):
            try:
                return _trimmed(_spoken([program, *options], plain))
            except (OSError, subprocess.SubprocessError, InputError):
                return None
    return None


def _spoken(command: list[str], text: str) -> Samples:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, _TEXT).write_text(text, encoding="utf-8")
        nowhere = subprocess.DEVNULL
        subprocess.run(
            command,
            cwd=folder,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            timeout=_PATIENCE_S,
            check=True,
        )
        return read_clip(Path(folder, _SOUND))


def _trimmed(samples: Samples) -> Samples | None:
    peak = float(np.abs(samples).max())
    if peak < _AUDIBLE:
        return None
    audible = np.flatnonzero(np.abs(samples) > _AUDIBLE * peak)
    return samples[max(0, audible[0] - _MARGIN_SAMPLES) : audible[-1] + _MARGIN_SAMPLES] * (_PEAK / peak)
