"""The table's page as the judge's microphone and loudspeaker, on a machine without PortAudio."""

import json
import os
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._cues import sound_of
from judge.audio._switchboard import BROWSER, Switchboard
from judge.games._sides import parse_sides
from judge.table._party import Options, Party
from judge.table._settings import Settings
from judge.web import _sound
from judge.web._limits import MOST_FRAME_BYTES
from judge.web._server import Server
from lyric_corpus import Songbook
from tests.live_room import let_pass, overhear
from tests.players import playing, until
from tests.sounds import save, scene, sound, takes_in, tone
from tests.web.hosting import MOON, PATIENCE_S, UNHURRIED, socket_to

FAKE_DEVICE, ALLOWED = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
RATE = 48_000
STATUS = {"type": "status", "rate": RATE, "can_play": True, "input_latency_s": 0, "output_latency_s": 0}
MALFORMED, POLICY, TOO_BIG, TRY_LATER = 1007, 1008, 1009, 1013
NOTE_SETTINGS = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (constraints) => {
        const stream = await open(constraints);
        window.settings = stream.getAudioTracks()[0].getSettings();
        return stream;
    };
}"""


class Overheard(Switchboard):
    """Keeps what the party reads."""

    def __init__(self):
        super().__init__(None)
        self.chunks = []

    def __iter__(self):
        for chunk in super().__iter__():
            self.chunks.append(chunk)
            yield chunk


class Judge:
    def __init__(self):
        self._running = ExitStack()
        self.start()

    def start(self, port=0):
        self.board = Overheard()
        songbook = self._running.enter_context(Songbook())
        self.party = Party(self.board, songbook, Settings(rules=UNHURRIED), Options(seed=1, cards=False))
        server = Server(self.party, port, first_model="base")
        self.url, self.port = server.url, int(server.url.rpartition(":")[2])
        self._running.enter_context(self.party)
        self._running.enter_context(server)

    def stop(self):
        self._running.close()
        assert self.party.failure is None

    @property
    def received_s(self):
        return self.board.browser.microphone.captured_s

    def socket(self, **options):
        return connect(f"ws://localhost:{self.port}/sound", proxy=None, max_queue=None, **options)


@pytest.fixture
def judge(without_portaudio, home_with_songs):
    judge = Judge()
    yield judge
    judge.stop()


@pytest.fixture
def browse(launch_chromium):
    """Starts Chromium with flags of its own, and gives what opens a tab in it."""
    faults = []

    def browse(*flags, **options):
        context = browsers.enter_context(launch_chromium(*flags, **options)).new_context(
            viewport={"width": 800, "height": 450}, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_S * 1000)
        context.on("weberror", lambda fault: faults.append(fault.error))

        def open_tab(url):
            page = context.new_page()
            page.goto(url)
            return page

        return open_tab

    with ExitStack() as browsers:
        yield browse
    assert faults == []


def banner(page):
    return page.locator(".banner")


def frame(samples):
    return np.repeat(np.rint(samples * 32_767), 2).astype("<i2").tobytes()


def closing(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE_S)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def next_of(socket, kind):
    while not isinstance(message := socket.recv(PATIENCE_S), kind):
        pass
    return message


def test_a_take_is_ruled_on_through_the_page(judge, small_ears, browse, tmp_path):
    singer = save(tmp_path / "singer.wav", scene(2, "in_time", 1))  # Chromium plays it round and round
    open_tab = browse(FAKE_DEVICE, ALLOWED, f"--use-file-for-fake-audio-capture={singer}")
    judge.party.ears = small_ears
    judge.party.change_setting("sound", "off")  # Chromium's singer would not wait for the judge to finish
    judge.party.begin(parse_sides("Ann,Bo,Cy"), opening_roll=False)
    with socket_to(f"{judge.url}/socket") as table:
        state = table.wait_for(lambda state: state["game"] and state["game"]["is_paused"] and state["notice"])
        assert "page use the microphone" in state["notice"] and state["microphone"]["choices"] == [BROWSER]
        assert "no microphone called 'tin can'" in table.send("microphone", text="tin can")["text"]
        page = open_tab(judge.url)
        table.wait_for(lambda state: not state["game"]["is_paused"])
        assert table.send("call", text="moon")["ok"]
        state = table.wait_for(lambda state: state["game"]["phase"] == "naming")
    assert state["game"]["attempt"]["ruling"]["verdict"] == "accept"
    expect(page.locator("#screen")).to_contain_text(MOON.title)


def loud_takes(samples):
    """A slow machine's dropouts can make a take of mere hiss."""
    takes = (
        samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)] for start, end in takes_in(samples)
    )
    return [take for take in takes if np.abs(take).max() > 0.01]


def at_hertz(hertz, chunks):
    """The most that any twentieth of a second has of it. A tone at full scale has 400."""
    samples, size = join(chunks), SAMPLE_RATE // 20
    blocks = samples[: len(samples) // size * size].reshape(-1, size)
    return np.abs(np.fft.rfft(blocks))[:, hertz // 20].max(initial=0)


def keep_busy(page):
    page.evaluate("setTimeout(() => { for (const end = Date.now() + 900; Date.now() < end; ); }), 0")


def test_the_judge_does_not_take_what_the_page_plays_for_a_player(sound_server, judge, browse, tmp_path):
    """The virtual microphone hears Chromium at full volume."""
    board, speaker, speech = judge.board, judge.board.speaker, sound("spoken")[: SAMPLE_RATE * 3 // 2]
    page = browse(ALLOWED, ignore_default_args=["--mute-audio"], env=dict(os.environ))(judge.url)
    expect(banner(page)).to_contain_text("finds no microphone")  # it overlooks a sink's own monitor
    with playing(save(tmp_path / "room.wav", scene(2 * PATIENCE_S), SAMPLE_RATE)):
        for command in ("load-module module-remap-source source_name=mic", "set-default-source mic"):
            subprocess.run(["pactl", *command.split()], check=True, capture_output=True)
        until(lambda: board.is_connected and speaker.page.player and board.level)
        first, raw = len(board.chunks), overhear(board)
        let_pass(board, 1)
        speaker.cue("buzzer")
        until(lambda: at_hertz(2800, raw) > 5)
        let_pass(board, 1)
        # Not by takes: on a machine that is starved, a cue clicks, and no notch takes out a click.
        assert at_hertz(2800, board.chunks[first:]) < at_hertz(2800, raw) / 5
        first, raw = len(board.chunks), overhear(board)
        let_pass(board, 0.3)
        keep_busy(page)  # so that it begins late
        speaker.play(speech)
        let_pass(board, 3.5)
        speaker.play(np.tile(speech, 100))
        let_pass(board, 0.5)
        keep_busy(page)  # so that it stops late
        speaker.hush()
        let_pass(board, 2.5)
        assert loud_takes(join(raw)) and not loud_takes(join(board.chunks[first:]))
        with playing(save(tmp_path / "player.wav", np.tile(speech, 40), SAMPLE_RATE)):
            until(lambda: not board.is_quiet)


def test_listening_survives_a_refusal_a_second_page_a_reload_and_a_restart(judge, browse):
    open_tab = browse(FAKE_DEVICE, "--deny-permission-prompts")
    first = open_tab(judge.url)
    expect(banner(first)).to_contain_text("may not use the microphone")
    first.evaluate(NOTE_SETTINGS)
    first.context.grant_permissions(["microphone"])
    until(lambda: judge.board.is_connected)
    expect(banner(first)).to_be_empty()
    settings = first.evaluate("window.settings")
    assert [settings[name] for name in ("echoCancellation", "noiseSuppression", "autoGainControl")] == [
        False
    ] * 3

    second = open_tab(judge.url)
    until(lambda: sum(page.can_play for page in judge.board.browser.pages) == 2)
    for act in (first.close, second.reload):
        act()
        until(lambda: len(judge.board.browser.pages) == 1)
        wanted_s = judge.received_s + 0.3
        until(lambda wanted_s=wanted_s: judge.received_s > wanted_s)

    judge.stop()
    judge.start(judge.port)
    until(lambda: judge.board.is_connected and judge.board.speaker.page.player)
    expect(banner(second)).to_be_empty()


def test_a_page_that_may_not_play_yet_asks_for_a_tap(without_portaudio, host, browse):
    """The host hears a recording, so its page has only to play."""
    host.party.change_setting("sound", "on")
    speaker = host.party.source.speaker
    page = browse("--autoplay-policy=document-user-activation-required")("about:blank")
    session = page.context.new_cdp_session(page)
    page.goto(host.url)

    def shown():
        """Playwright's own look at a page counts as a tap."""
        look = {"expression": "document.querySelector('.banner')?.textContent"}
        return session.send("Runtime.evaluate", look)["result"].get("value")

    until(lambda: shown() == "Tap anywhere to let the page play sound.")
    assert speaker.page.player is None
    page.mouse.click(2, 2)
    until(lambda: speaker.page.player and shown() == "")


def test_sound_goes_both_ways_at_the_pages_rate(judge):
    with judge.socket() as socket:
        assert json.loads(socket.recv(PATIENCE_S)) == {"type": "needs", "hearing": True, "playing": True}
        socket.send(json.dumps(STATUS))
        for part in np.split(tone(1, 1000, rate=RATE), 20):
            socket.send(frame(part))
        until(lambda: np.count_nonzero(join(judge.board.chunks)) > SAMPLE_RATE // 2)
        heard = np.trim_zeros(join(judge.board.chunks))
        assert np.abs(np.fft.rfft(heard, SAMPLE_RATE)).argmax() == 1000
        judge.board.speaker.cue("win")
        played = np.frombuffer(next_of(socket, bytes)[4:], "<i2") / 32_767
        np.testing.assert_allclose(played, sound_of("win", RATE), atol=1e-4)


def test_a_malformed_frame_closes_its_socket_with_the_reason_and_changes_nothing(judge):
    status = json.dumps(STATUS)
    progress = {"type": "progress", "number": 0, "played_s": 0, "left_s": 0}
    cases = [
        ([bytes(400)], "before any sound"),
        ([status, b""], "whole pairs"),
        ([status, bytes(402)], "whole pairs"),
        *(
            ([text], "JSON object")
            for text in ("", "[]", "{}", '{"type": "é' + "é" * 500 + '"}', "[" * 60_000)
        ),
        *(
            ([json.dumps(STATUS | {"rate": rate})], "bad rate")
            for rate in (0, 10**30, 44_100.5, "48000", None)
        ),
        ([json.dumps({"type": "status"})], "bad rate. Field required"),
        ([json.dumps(STATUS | {"é" * 500: 1})], "does not know"),
        *(([json.dumps(STATUS | {"output_latency_s": s})], "bad output_latency_s") for s in (-1, 3, np.nan)),
        *(([json.dumps(progress | {"left_s": s})], "bad left_s") for s in (-1, np.inf, np.nan)),
    ]
    for frames, reason in cases:
        with judge.socket() as socket:
            for each in frames:
                socket.send(each)
            code, given = closing(socket)
        assert code == MALFORMED and reason in given, frames[-1][:80]
    assert judge.received_s == 0 and not judge.board.browser.pages and not judge.board.speaker.page.player


@pytest.mark.parametrize(
    ("sent", "count", "code", "reason"),
    [
        (bytes(MOST_FRAME_BYTES + 4), 1, TOO_BIG, ""),
        (frame(np.zeros(RATE // 4)), 4 * (_sound.MOST_SECONDS_AT_ONCE - 1) + 2, POLICY, "Too much sound"),
        (bytes(4), _sound.MOST_FRAMES_AT_ONCE, POLICY, "Too many frames"),
        (json.dumps(STATUS), _sound.MOST_FRAMES_AT_ONCE, POLICY, "Too many frames"),
    ],
    ids=["size", "sound", "frames", "messages"],
)
def test_a_page_that_sends_too_much_is_cut_off_and_may_come_back(
    judge, monkeypatch, sent, count, code, reason
):
    for rate in ("MOST_FRAMES_PER_S", "MOST_SPEED"):  # so that it is too much however slowly it is sent
        monkeypatch.setattr(_sound, rate, 0)
    with judge.socket() as socket:
        for each in (json.dumps(STATUS), *[sent] * count):
            socket.send(each)
        given_code, given_reason = closing(socket)
    assert given_code == code and reason in given_reason
    before_s = judge.received_s
    assert before_s <= _sound.MOST_SECONDS_AT_ONCE
    with judge.socket() as socket:
        socket.send(json.dumps(STATUS))
        socket.send(frame(tone(0.3, rate=RATE)))
        until(lambda: judge.received_s > before_s + 0.2)


def test_another_site_and_a_page_too_many_are_kept_out(judge, monkeypatch):
    with pytest.raises(InvalidStatus, match="403"):
        judge.socket(origin="http://localhost:1")
    monkeypatch.setattr(_sound, "MOST_SOCKETS", 1)
    with judge.socket() as first:
        first.recv(PATIENCE_S)
        with judge.socket() as second:
            assert closing(second) == (TRY_LATER, "The table has 1 screens already.")
