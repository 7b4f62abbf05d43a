"""Changing microphones in mid-stream, and the pages that stand in for a missing device."""

import os
import signal
import time

import numpy as np
import pytest

from judge import MicrophoneError
from judge.audio import _browser, _room
from judge.audio._browser import SoundPage
from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._page_speaker import Play, Stop
from judge.audio._switchboard import BROWSER, Switchboard
from tests.live_room import PATIENCE_S, WITHOUT_MICROPHONES, apart, let_pass, read_until
from tests.players import playing, until
from tests.sounds import save, scene, sound, tone

BLOCK = SAMPLE_RATE // 20
BEHIND_S = 0.07  # what the filter holds back
NEVER = 10**6  # polls before a microphone counts as lost, so that a slow machine loses none


def open_page(board, can_play=True):
    """A page, and the list of what it is sent."""
    orders = []
    page = SoundPage(orders.append, SAMPLE_RATE, can_play)
    board.browser.join(page)
    board.browser.choose_player()
    return page, orders


def send(board, page, samples):
    for at in range(0, len(samples), BLOCK):
        board.browser.hear(page, np.stack([0 * samples[at : at + BLOCK], samples[at : at + BLOCK]], axis=1))


def seconds_of(hertz, samples):
    blocks = samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)
    sizes = np.abs(np.fft.rfft(blocks))[:, hertz * BLOCK // SAMPLE_RATE] * 2 / BLOCK
    return np.count_nonzero(sizes > 0.1) * BLOCK / SAMPLE_RATE


def all_so_far(board):
    return read_until(board, board.now_s - BEHIND_S)


@pytest.fixture
def board(without_portaudio):
    with Switchboard(None) as board:
        yield board


def test_without_portaudio_the_stream_goes_on_while_it_waits_for_a_page(board):
    assert (board.name, board.choices()) == (BROWSER, [BROWSER])
    assert not read_until(board, 0.3).any()
    assert not board.is_connected and not board.has_signal


def test_a_device_that_was_asked_for_is_never_replaced_unasked(without_portaudio):
    with pytest.raises(MicrophoneError, match="PortAudio"):
        Switchboard("tin can")
    assert Switchboard("browser").name == BROWSER


def name_without_microphones():
    exec(WITHOUT_MICROPHONES, {})
    return Switchboard(None).choices()


def test_without_an_input_device_the_browser_is_the_one_choice():
    assert apart(name_without_microphones) == [BROWSER]


def test_of_two_pages_one_is_heard_and_the_other_takes_over_when_it_leaves(board, monkeypatch):
    monkeypatch.setattr(_browser, "_TAKEOVER_S", PATIENCE_S)
    (first, _), (second, _) = open_page(board), open_page(board)
    send(board, first, scene(0.5))
    for _ in range(10):
        send(board, first, tone(0.1, 300))
        send(board, second, tone(0.1, 500))
    board.browser.leave(first)
    send(board, second, join([tone(1, 700), scene(0.2)]))
    heard = all_so_far(board)
    assert [seconds_of(hertz, heard) for hertz in (300, 500, 700)] == pytest.approx([1, 0, 1], abs=0.11)
    assert board.has_signal


def test_a_page_that_hangs_is_replaced_and_one_that_is_gone_for_long_is_missed(board, monkeypatch):
    (second, _), (first, _) = open_page(board), open_page(board)
    send(board, first, scene(0.5))
    until(lambda: board.is_connected)
    until(lambda: not board.browser.hears_another(second))
    send(board, second, scene(0.1))
    assert board.speaker.page.player is second
    monkeypatch.setattr(_room, "_PAGE_STALL_POLLS", 3)
    until(lambda: not board.is_connected)
    let_pass(board, 0.2)


def test_a_reload_takes_no_time_from_the_players(board, monkeypatch):
    monkeypatch.setattr(_room, "_PAGE_STALL_POLLS", NEVER)
    page, _ = open_page(board)
    send(board, page, scene(0.5))
    until(lambda: board.is_connected)
    before_s = board.now_s
    board.browser.leave(page)
    time.sleep(0.3)
    send(board, open_page(board)[0], scene(0.5))
    assert board.now_s == pytest.approx(before_s + 0.5)


def test_a_microphone_is_called_muted_only_once_it_has_had_time_to_wake(board):
    page, _ = open_page(board)
    let_pass(board, 0.1)
    send(board, page, np.zeros(SAMPLE_RATE, np.float32))
    assert board.has_signal
    send(board, page, np.zeros(3 * SAMPLE_RATE, np.float32))
    assert not board.has_signal


def test_one_page_plays_and_it_is_the_one_that_listens_if_it_can(board):
    (first, firsts), (second, seconds), (mute, mutes) = (open_page(board, can) for can in (True, True, False))
    board.speaker.cue("yes")
    assert [len(each) for each in (firsts, seconds, mutes)] == [0, 1, 0]
    send(board, first, scene(0.1))
    board.speaker.cue("yes")
    assert [len(each) for each in (firsts, seconds, mutes)] == [1, 1, 0]
    board.browser.leave(first)
    send(board, mute, scene(0.1))
    board.speaker.cue("yes")
    assert [len(each) for each in (firsts, seconds, mutes)] == [1, 2, 0]
    board.browser.leave(second)
    board.speaker.play(sound("talk"))
    assert not board.speaker.is_playing and not mutes


def test_speech_lasts_until_the_page_says_that_it_has_stopped(board):
    (other, _), (page, orders) = open_page(board), open_page(board)
    speaker, speech = board.speaker, tone(5 * PATIENCE_S)
    speaker.play(speech)
    assert speaker.is_playing
    speaker.hush()
    play, stop = orders
    assert isinstance(play, Play) and stop == Stop(play.number) and not speaker.is_playing
    speaker.page.note_progress(other, play.number, played_s=0, left_s=0)
    (sounding,) = speaker.soundings
    assert sounding.end > time.monotonic() + PATIENCE_S
    speaker.page.note_progress(page, play.number, played_s=2, left_s=0)
    assert sounding.end <= time.monotonic() and len(sounding.played) == 2 * SAMPLE_RATE


def test_speech_ends_with_its_page(board):
    page, _ = open_page(board)
    board.speaker.play(tone(5 * PATIENCE_S))
    board.browser.leave(page)
    assert not board.speaker.is_playing and board.speaker.soundings[0].end <= time.monotonic()


def there_and_back():
    _room._STALL_POLLS = _room._PAGE_STALL_POLLS = NEVER
    with Switchboard("pulse") as board:
        page, orders = open_page(board)
        assert {"pulse", "default", BROWSER} <= set(board.choices())
        send(board, page, tone(1, 500))  # nobody asked for it
        positions = []
        for name in [BROWSER, "default", "pulse"] * 3:
            positions.append(board.now_s)
            board.choose(name)
            positions.append(board.now_s)
            assert board.name == name
            if name == BROWSER:
                send(board, page, tone(0.5, 700))
                until(lambda: board._microphone._backlog.empty())
            else:
                let_pass(board, 0.3)
        board.choose(BROWSER)
        send(board, page, scene(0.5))
        board.speaker.cue("tick")
        assert not orders, "the machine has a loudspeaker of its own"
        heard = all_so_far(board)
        assert len(heard) / SAMPLE_RATE <= board.now_s
        return positions, heard


def test_microphones_change_in_mid_stream_and_every_sample_keeps_its_place(sound_server, tmp_path):
    with playing(save(tmp_path / "tone.wav", tone(PATIENCE_S, 300), SAMPLE_RATE)):
        positions, heard = apart(there_and_back)
    assert positions == sorted(positions)
    assert seconds_of(300, heard) > 1 and seconds_of(500, heard) == 0 and seconds_of(700, heard) > 1


def bad_choices(server_id):
    with Switchboard("pulse") as board:
        for name in ("tin can", "", "0", "puls"):
            with pytest.raises(MicrophoneError, match=f"no microphone called {name!r}"):
                board.choose(name)
        assert board.name == "pulse"
        let_pass(board, 0.2)
        board.choose(BROWSER)
        page, orders = open_page(board)
        os.kill(server_id, signal.SIGKILL)
        until(lambda: board.speaker.page.is_wanted)
        with pytest.raises(MicrophoneError, match="'pulse' cannot be opened"):
            board.choose("pulse")
        send(board, page, scene(0.5))
        until(lambda: board.is_connected)
        board.speaker.cue("no")
    with pytest.raises(MicrophoneError, match="not listening"):
        board.choose("pulse")
    return board.name, len(orders)


def test_a_choice_that_fails_keeps_the_old_microphone_and_a_lost_loudspeaker_moves_to_the_page(sound_server):
    assert apart(bad_choices, sound_server.pid) == (BROWSER, 1)


def default_that_will_not_open(server_id):
    boards = Switchboard(None), Switchboard("pulse")
    assert boards[0].name != BROWSER
    os.kill(server_id, signal.SIGKILL)
    with pytest.raises(MicrophoneError, match="'pulse' cannot be opened"):
        boards[1].__enter__()
    with boards[0] as board:
        send(board, open_page(board)[0], scene(0.5))
        until(lambda: board.is_connected)
        return board.name


def test_the_browser_takes_over_from_a_default_microphone_that_will_not_open(sound_server):
    assert apart(default_that_will_not_open, sound_server.pid) == BROWSER
