"""Everyone talks without a pause, and then one sings: the backlog, and how soon the ruling comes.

python -m benchmarks.hubbub [--seconds N] [--seed N]

Four of the evaluation set's talkers overlap, with its laughter, in the table's room and on the virtual
microphone. A race is open all the while, so all of it may be singing. The same take is also sung with no talk
before it, for comparison.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.evaluation_set import Labelled, known_songs, rms, seeded, silence, takes
from benchmarks.live_table import LiveTable, live_table
from benchmarks.processes import apart, memory_and_load
from benchmarks.replaying import corpus_songbook
from benchmarks.rooms import at_table
from benchmarks.round_scripts import RULES
from benchmarks.round_stage import VOICE_RMS, is_chatter, length_s, trimmed
from benchmarks.virtual_microphone import virtual_microphone
from judge.audio._chunks import SAMPLE_RATE, Samples, join
from judge.audio._wav import WavWriter
from judge.games.songs import _moves as moves

_TALKERS = 4
_LAUGH_SHARE = 0.15
_LOUDNESS_DB = 4.0
_ROOM_S = 12.0  # of the room alone at first, which the judge takes for its floor
_GAP_S = 0.5  # from the talk to the song
_AFTER_S = 6.0
_STRETCH_S = 20


def hubbub(seconds: int, rng: np.random.Generator) -> Samples:
    talk, laughs = ([take for take in takes() if is_chatter(take, kind)] for kind in ("talk", "laugh"))

    def talker() -> Samples:
        pieces: list[Samples] = []
        while sum(map(len, pieces)) < seconds * SAMPLE_RATE:
            pool = laughs if rng.random() < _LAUGH_SHARE else talk
            piece = trimmed(pool[rng.integers(len(pool))], None)
            pieces.append(piece * (10 ** (rng.uniform(-_LOUDNESS_DB, _LOUDNESS_DB) / 20) / rms(piece)))
        return join(pieces)[: seconds * SAMPLE_RATE]

    return np.asarray(VOICE_RMS * np.sum([talker() for _ in range(_TALKERS)], axis=0), np.float32)


def write_scene(path: Path, talk: Samples, take: Labelled) -> None:
    song = trimmed(take, None)
    room, gap, after = map(silence, (_ROOM_S, _GAP_S, _AFTER_S))
    sound = join([room, talk, gap, song * (VOICE_RMS / rms(song)), after])
    with WavWriter(path) as file:
        file.write(at_table(sound, seeded("hubbub room"), VOICE_RMS))


def play(table: LiveTable, path: Path, take: Labelled, talk_s: int) -> None:
    table.begin()
    table.party.tap(moves.Call(take.labels["word"]))
    with table.playing(path) as player:
        song_ends_s = table.party.playing().now_s() + _ROOM_S + talk_s + _GAP_S + length_s(take)
        table.pass_time(_ROOM_S)
        for done_s in range(0, talk_s, _STRETCH_S):
            table.backlogs_s, before_s = [], time.process_time()
            table.pass_time(stretch_s := min(_STRETCH_S, talk_s - done_s))
            least_s, most_s = min(table.backlogs_s), max(table.backlogs_s)
            print(
                f"  To {done_s + stretch_s} s of talk: backlog from {least_s:.1f} to {most_s:.1f} s,"
                f" {time.process_time() - before_s:.1f} s of processor time",
                flush=True,
            )
        while player.poll() is None:
            table.pass_time(_GAP_S)
    table.catch_up()
    for ruling, at_s, _ in table.rulings:
        song = ruling.song.title if ruling.song else None
        which = "the right song" if song in take.labels["songs"] else song or "no song"
        print(
            f"  {ruling.ruling} ({ruling.reason}, {which}), {at_s - song_ends_s:+.1f} s from the song's end"
        )
    if not table.rulings:
        print("  NO RULING")


def measure(scenes: dict[int, Path], songbook_path: Path, take: Labelled) -> None:
    with live_table(songbook_path, replace(RULES, clock_seconds=max(scenes) + 60)) as table:
        for talk_s, path in scenes.items():
            print(f"{take.name} after {talk_s} s of talk:", flush=True)
            play(table, path, take, talk_s)
        print(f"{table.losses()}, {memory_and_load()}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hubbub", description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = seeded(f"hubbub {options.seed}")
    songs = known_songs()
    take = songs[rng.integers(len(songs))]
    talk = hubbub(options.seconds, rng)
    with TemporaryDirectory() as scratch, corpus_songbook() as songbook, virtual_microphone():
        scenes = {seconds: Path(scratch) / f"{seconds}.wav" for seconds in (options.seconds, 0)}
        for seconds, path in scenes.items():
            write_scene(path, talk[: seconds * SAMPLE_RATE], take)
        apart(measure, scenes, songbook.path, take)


if __name__ == "__main__":
    main()
