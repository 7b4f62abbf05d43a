"""Reads an audio file, or says why it cannot be judged."""

import os
import struct
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from judge._errors import InputError
from judge.audio._chunks import SAMPLE_RATE, Converter, Samples, join

LONGEST_CLIP_MINUTES = 10
LONGEST_GAME_HOURS = 12
# Other demuxers would read text as sound, or follow a playlist to other files and hosts.
_FORMATS = "wav,w64,aiff,caf,au,flac,mp3,aac,mov,ogg,matroska,asf,amr"
_PADDING_S = 0.3  # encoders declare a little more than they hold
_UNKNOWN_WAV_SIZE = 0x7FFF_0000  # a recorder that cannot seek back writes zero, or at least this
_LARGEST_OGG_PAGE = 65_307

_NOT_AUDIO = (
    "is not an audio file, or is damaged or cut short. Give a whole WAV, FLAC, MP3, M4A, Ogg or WebM file"
)
_CUT = "is cut short or damaged: part of its sound is missing. Copy or record it again"
_TOO_LONG = f"is over {LONGEST_CLIP_MINUTES} minutes long. Trim it to the part with the singing"
_GAME_TOO_LONG = f"is over {LONGEST_GAME_HOURS} hours long. Trim it to one game"


class _UnusableError(Exception):
    pass


def read_clip(path: str | os.PathLike[str]) -> Samples:
    return join(list(_explained(path, LONGEST_CLIP_MINUTES * 60, _TOO_LONG)))


def stream_clip(path: str | os.PathLike[str]) -> Iterator[Samples]:
    """For whole games, in constant memory. A fault that the header does not show is raised when reached."""
    chunks = _explained(path, LONGEST_GAME_HOURS * 3600, _GAME_TOO_LONG)
    return chain([next(chunks)], chunks)


def _explained(path: str | os.PathLike[str], longest_s: int, too_long: str) -> Iterator[Samples]:
    try:
        if "\0" in os.fspath(path):
            raise FileNotFoundError
        yield from _read(Path(path), longest_s, too_long)
        return
    except (_UnusableError, av.FFmpegError) as fault:
        cause = str(fault) if isinstance(fault, _UnusableError) else _NOT_AUDIO
    except (FileNotFoundError, UnicodeEncodeError):
        cause = "does not exist. Check its name"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise InputError(f"{os.fspath(path)} {cause}.")


def _read(path: Path, longest_s: int, too_long: str) -> Iterator[Samples]:
    size = path.stat().st_size
    if not path.is_file():
        raise _UnusableError("is not a file. Give the name of a recording")
    if size == 0:
        raise _UnusableError("is empty. Record it again")
    # An absolute path is never taken for one of FFmpeg's protocols.
    with av.open(
        str(path.resolve()), options={"format_whitelist": _FORMATS}, metadata_errors="ignore"
    ) as clip:
        if not clip.streams.audio:
            raise _UnusableError("has no sound in it. Give a recording")
        with path.open("rb") as file:
            declared_s = _declared_seconds(clip, file)
            if _ends_early(clip.format.name, file, size):
                raise _UnusableError(_CUT)
        if declared_s > longest_s + _PADDING_S:
            raise _UnusableError(too_long)
        count = 0
        for chunk in _decode(clip):
            count += len(chunk)
            if count > (longest_s + _PADDING_S) * SAMPLE_RATE:
                raise _UnusableError(too_long)
            if len(chunk):
                yield chunk
    if count / SAMPLE_RATE < declared_s - _PADDING_S:
        raise _UnusableError(_CUT)
    if count == 0:
        raise _UnusableError("is empty: it has a header but no sound. Record it again")


def _decode(clip: InputContainer) -> Iterator[Samples]:
    shape, converter = None, Converter(SAMPLE_RATE, 1)
    for frame in _frames(clip):
        channels = frame.layout.nb_channels
        if shape != (frame.sample_rate, channels, frame.format.name):  # joined files can change midway
            yield converter.flush()
            shape, converter = (
                (frame.sample_rate, channels, frame.format.name),
                Converter(frame.sample_rate, channels),
            )
            to_float = av.AudioResampler("flt")
        for floats in to_float.resample(frame):
            yield converter.feed(np.asarray(floats.to_ndarray(), np.float32).reshape(-1, channels))
    yield converter.flush()


def _frames(clip: InputContainer) -> Iterator[av.AudioFrame]:
    for packet in clip.demux(clip.streams.audio[0]):
        try:
            yield from (frame for frame in packet.decode() if isinstance(frame, av.AudioFrame))
        except av.InvalidDataError:
            continue  # often a trailing tag; a real loss shows in the length


def _declared_seconds(clip: InputContainer, file: BinaryIO) -> float:
    """The length that the header promises, or 0 where FFmpeg only guesses it from the file's size."""
    kind, stream = clip.format.name, clip.streams.audio[0]
    if kind in ("aac", "amr") or (kind == "mp3" and not _has_mp3_frame_count(file)):
        return 0.0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (clip.duration or 0) / av.time_base if len(clip.streams) == 1 else 0.0


def _has_mp3_frame_count(file: BinaryIO) -> bool:
    header = file.read(10)
    tag_size = sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:])))
    file.seek(10 + tag_size if header.startswith(b"ID3") else 0)
    first_frame = file.read(64)
    return any(mark in first_frame for mark in (b"Xing", b"Info", b"VBRI"))


def _ends_early(kind: str, file: BinaryIO, size: int) -> bool:
    """FFmpeg takes the length of WAV and Ogg from what is left of the file, which hides a cut."""
    if kind == "wav":
        file.seek(12)
        while len(header := file.read(8)) == 8:
            name, length = struct.unpack("<4sI", header)
            if name == b"data":
                return bool(size - file.tell() + len(header) < length < _UNKNOWN_WAV_SIZE)
            file.seek(length + length % 2, os.SEEK_CUR)
    if kind == "ogg":
        file.seek(max(0, size - _LARGEST_OGG_PAGE))
        _, found, page = file.read().rpartition(b"OggS\0")
        if found:
            body_start = 22 + page[21] if len(page) > 21 else 22
            return len(page) < body_start + sum(page[22:body_start])
    return False
