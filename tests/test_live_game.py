"""The live clock, which screens and taps go by, against the clock of the rules."""

from contextlib import closing

import pytest

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._playback import Playback
from judge.audio._takes import BLOCK_SAMPLES, in_blocks
from judge.games._moves import Pause, Resume
from judge.table._live_game import LiveGame
from judge.table._settings import Settings
from tests.replays import setup_for
from tests.sounds import save, scene


@pytest.mark.parametrize("blocks_before", [1, 3, 7])
def test_a_tap_is_made_at_its_very_time_however_late_the_game_began(ears, songbook, tmp_path, blocks_before):
    room, heard = scene(6), blocks_before * BLOCK_SAMPLES
    source = Playback(save(tmp_path / "room.wav", room, SAMPLE_RATE))  # never started: the test moves it on
    options = {"ears": ears, "songbook": songbook, "settings": lambda: Settings(sound=False), "record": False}
    tapped_s, made_s = [], []
    with closing(LiveGame(setup_for(), source, heard, **options)) as live:
        for block in in_blocks([room]):
            heard += len(block)
            source.now_s = heard / SAMPLE_RATE
            live.tap(Resume() if live.table.game.is_paused else Pause())
            tapped_s.append(live.now_s())
            live.hear(block)
            made_s.append(live.table.game.now_s)
    assert len(made_s) > 50 and made_s == tapped_s
