"""Writes a recording that survives the program's being killed."""

import os
import struct
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from judge.audio._chunks import SAMPLE_RATE, Samples

_FULL_SCALE = 32_768
_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
_UNKNOWN_SIZE = 0xFFFF_FFFF  # readers take it as "to the end of the file"


def quantised(samples: Samples) -> Samples:
    """The samples as they will be read back."""
    return _integers(samples).astype(np.float32) / np.float32(_FULL_SCALE)


class WavWriter:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = Path(path).open("wb")  # noqa: SIM115
        self._file.write(_header(_UNKNOWN_SIZE))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, samples: Samples) -> None:
        self._file.write(_integers(samples).tobytes())
        self._file.flush()

    def close(self) -> None:
        if self._file.closed:
            return
        with self._file as file:
            size = file.tell() - _HEADER.size
            file.seek(0)
            file.write(_header(size))


def _integers(samples: Samples) -> NDArray[np.int16]:
    finite = samples if np.isfinite(samples).all() else np.nan_to_num(samples)
    scaled = np.rint(finite.clip(-1, 1) * _FULL_SCALE)
    return np.asarray(scaled.clip(max=_FULL_SCALE - 1), "<i2")


def _header(data_size: int) -> bytes:
    riff_size, data_size = min(data_size + _HEADER.size - 8, _UNKNOWN_SIZE), min(data_size, _UNKNOWN_SIZE)
    mono_16_bit = (16, 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16)
    return _HEADER.pack(b"RIFF", riff_size, b"WAVE", b"fmt ", *mono_16_bit, b"data", data_size)
