"""A live game on the virtual microphone, put together as `judge play` does, with a socket for its screen."""

import os
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from websockets.sync.client import connect

from benchmarks.round_scripts import PLAYERS
from benchmarks.virtual_microphone import running
from judge.audio._switchboard import Switchboard
from judge.games._house_rules import HouseRules
from judge.games._sides import Side
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.ruling._ruling import Ruling
from judge.table._ears import FIRST_MODEL, Ears
from judge.table._party import Options, Party
from judge.table._settings import Settings
from judge.table._table import Update
from judge.web._server import Server
from lyric_corpus import Songbook

_POLL_S = 0.1
_CAUGHT_UP_S = 0.4  # the sound is always a block or two behind


class Shown(NamedTuple):
    ruling: Ruling
    at_s: float  # the live position
    delay_s: float  # after its take's end, or its last sample so far if the singer was still going


@dataclass
class LiveTable:
    party: Party
    room: Switchboard
    rulings: list[Shown] = field(default_factory=list)
    backlogs_s: list[float] = field(default_factory=list)  # how much sound was waiting, at each look

    def begin(self) -> None:
        self.party.begin(tuple(map(Side, PLAYERS)), opening_roll=False)
        while self.party.is_changing_games:
            self.pass_time(_POLL_S)
        self.catch_up()
        self.rulings.clear()
        self.backlogs_s.clear()

    def playing(self, path: Path) -> AbstractContextManager[subprocess.Popen[bytes]]:
        return running(["paplay", "--latency-msec=500", path])

    def pass_time(self, seconds: float) -> None:
        end_s = time.monotonic() + seconds
        while time.monotonic() < end_s:
            if self.party.failure:
                raise self.party.failure
            if live := self.party.live:
                self.backlogs_s.append(live.behind_s)
            time.sleep(_POLL_S)

    def catch_up(self) -> None:
        while self.party.playing().behind_s > _CAUGHT_UP_S:
            self.pass_time(_POLL_S)

    def note(self, update: Update) -> None:
        live = self.party.playing()
        for ruling in filter(None, (event.ruling for event in update.events)):
            self.rulings.append(Shown(ruling, live.now_s(), ruling.seconds + live.behind_s))

    def losses(self) -> str:
        return f"{self.room.lost_s:.2f} s of sound lost, {self.room.overflows} overflows"


@contextmanager
def live_table(songbook_path: Path, rules: HouseRules) -> Iterator[LiveTable]:
    """A recording cannot wait for the judge to speak or ask, so it is silent and takes its defaults."""
    with TemporaryDirectory() as home, Songbook(songbook_path) as songbook:
        os.environ["JUDGE_HOME"] = home
        room, ears = Switchboard("default"), Ears(DEFAULT_ENGINE, None, offline=False)
        options = Options(seed=0, cards=False, offline=True, attended=False)
        party = Party(room, songbook, Settings(rules=rules, sound=False), options, ears)
        table = LiveTable(party, room)
        party.watchers.append(table.note)
        with (
            party,
            Server(party, 0, first_model=FIRST_MODEL) as server,
            connect(f"ws{server.url[4:]}/socket", proxy=None) as socket,
        ):
            threading.Thread(target=deque, args=[socket, 0], daemon=True).start()
            yield table
