"""`judge play` and its page's server, in a process of their own."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.table._new_game import new_game
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from tests.conftest import run
from tests.players import running, said, until
from tests.sounds import save, scene
from tests.web.hosting import PATIENCE_S, socket_to
from tests.web.visitors import ask, files_in, phone_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell script")

WATCHED_JUDGE = """
import sys
sys.addaudithook(lambda event, given: event == "socket.bind" and print("Binds", given[1], flush=True))
import judge.__main__
"""
QUICK = ("--port", 0, "--model", "base", "--offline")


class Judge:
    def __init__(self, process, output):
        self.process, self._output = process, output
        self.url = self.printed(r"The table screen is at (\S+)")

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8")

    @property
    def addresses(self):
        return re.findall(r"Binds \('(.*?)'", self.output)

    def printed(self, pattern):
        until(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found[1]

    def leave(self, sign=None):
        if sign:
            self.process.send_signal(sign)
        status = self.process.wait(PATIENCE_S)
        assert "Traceback" not in self.output and "fault of its own" not in self.output
        return status


@pytest.fixture
def play(tmp_path):
    @contextmanager
    def play(*arguments):
        command = [sys.executable, "-c", WATCHED_JUDGE, "play", *QUICK, *arguments]
        with (
            (tmp_path / "output").open("w") as output,
            running(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process,
        ):
            yield Judge(process, tmp_path / "output")

    return play


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """The file to which the user's browser writes the address that it was given."""
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > "$0.opened"\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    return tmp_path / "browser.opened"


@pytest.fixture
def saved(home):
    """The files of a home with an unfinished game."""
    SavedGame.create(new_game(parse_sides("Di,Ed,Flo"), HouseRules())).close(finished=False)
    Settings(sound=False).save()
    return files_in(home)


def test_by_default_it_listens_on_loopback_only_and_outlasts_its_recording(
    play, small_ears, saved, opened, tmp_path
):
    recording = save(tmp_path / "game.wav", scene(0.3, said("word_whale"), 1.0))
    with play("--no-browser", "--players", "Ann,Bo,Cy", "--input", recording) as judge:
        with socket_to(f"{judge.url}/socket") as table:
            assert table.state["resumable"] is None  # or an old page would bring its own game back
            table.wait_for(lambda state: state["microphone"]["has_ended"])
            assert table.state["game"]["word"] == judge.printed(r"The word is “(\w+)”")
            assert [side["name"] for side in table.state["game"]["sides"]] == ["Ann", "Bo", "Cy"]
            assert table.send("pause")["ok"] and ask(judge.url).status == 200
            assert judge.leave(signal.SIGINT) == 130
        assert judge.addresses == ["127.0.0.1"] and not opened.exists()
        assert judge.output.endswith("The game is saved. Go on with: judge play --resume\n")


def test_resume_brings_back_the_game_and_its_phones(play, small_ears, saved):
    with play("--no-browser", "--device", "browser", "--resume", "--phones") as judge:
        printed = urlsplit(judge.printed(r"Phones join at (\S+)"))
        link = f"http://127.0.0.1:{printed.port}{printed.path}"
        with phone_of(link, "Ed") as ed:
            assert judge.leave(signal.SIGTERM) == 130
        assert "The game is saved" in judge.output

    with play("--no-browser", "--device", "browser", "--resume") as judge:
        with socket_to(f"{judge.url}/socket") as table:
            assert table.wait_for(lambda state: state["phones"])["phones"]["url"] == printed.geturl()
        with socket_to(f"{link}/socket?token={ed.token}") as back:
            assert (back.state["you"], back.state["game_id"]) == ("Ed", ed.state["game_id"])
        assert judge.leave(signal.SIGINT) == 130


def test_ctrl_c_while_the_command_is_still_being_imported_shows_no_traceback():
    prelude = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, given: event == "import" and given[0] == "typer" and signal.raise_signal(2))
"""
    assert run("play", *QUICK, prelude=prelude).returncode == -signal.SIGINT


def test_an_impatient_ctrl_c_while_the_model_loads_leaves_cleanly(play, small_ears):
    with play("--no-browser", "--device", "browser") as judge:
        judge.process.send_signal(signal.SIGINT)
        assert judge.leave(signal.SIGTERM) == 130


def test_a_busy_port_changes_nothing_and_gets_a_clear_answer(saved, home, opened):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("play", "--port", port, "--device", "browser", "--players", "Ann,Bo,Cy", "--phones")
    assert done.returncode == 2 and f"Port {port} is in use" in done.stderr and "--port" in done.stderr
    assert files_in(home) == saved and not opened.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--players", "Ann,Bo"), "3 to 10 players"),
        (("--players", "Ann,Bo,Cy", "--input", __file__), "test_play_command.py"),
    ],
    ids=["players", "recording"],
)
def test_bad_input_fails_before_the_browser_opens(saved, home, opened, arguments, cause):
    done = run("play", *QUICK, *arguments)
    assert done.returncode == 2 and cause in done.stderr and "table screen" not in done.stderr
    assert files_in(home) == saved and not opened.exists()


def test_a_model_that_cannot_be_loaded_is_explained_on_the_page_and_in_the_terminal(
    play, saved, home, opened, tmp_path, monkeypatch
):
    monkeypatch.setenv("JUDGE_MODELS", str(tmp_path / "no models"))
    with play("--device", "browser", "--players", "Ann,Bo,Cy") as judge:
        assert until(lambda: opened.exists() and opened.read_text().strip()) == judge.url
        with socket_to(f"{judge.url}/socket") as table:
            failure = table.wait_for(lambda state: state["failure"])["failure"]
        assert "Whisper base is missing" in failure
        assert judge.leave() == 2 and failure in judge.output
    assert len(list(home.glob("games/*"))) == 1  # so the unfinished game is still the one to resume
