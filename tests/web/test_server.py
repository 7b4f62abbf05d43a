import json
import os
import threading
import time
from dataclasses import replace

import pytest

from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import Card
from judge.ruling._ruling import Lyric
from lyric_corpus import Song
from tests.web import scenes
from tests.web.hosting import MOON, PATIENCE_S, TRAIN, WHALE, accepted, socket_to
from tests.web.visitors import ask, caught_up, phone_of, replies, send_at_once, table_of


def restart(host):
    host.stop()
    host.start(host.port)


def come_back(table, game_id):
    """As the table's page does."""
    assert table.state["game"] is None and table.state["resumable"]["id"] == game_id
    assert table.send("resume_game", text=game_id)["ok"]
    return table.wait_for(lambda state: state["game"] and not state["is_starting"])


def on_screen(state):
    """A clock starts again from a new position, so only whether there is one is compared."""
    game, clock = state["game"], state["game"]["clock"]
    attempt = game["attempt"] and game["attempt"] | {"buzzer_s": None, "timing": None}
    timeless = {"clock": clock is not None, "answer_by_s": game["answer_by_s"] is not None}
    last_said = [event["text"] for event in state["events"] if event["is_latest"]][-1]
    return state["game_id"], game | timeless | {"attempt": attempt}, last_said


def grow_old(log, hours):
    os.utime(log, (time.time() - hours * 3600,) * 2)


def test_sides_that_vote_together_all_count_while_whisper_is_busy(host):
    link = host.begin("Ann,Bo,Cy,Di,Ed,Flo,Gus").score("Bo").open_phones()
    all_voted = threading.Event()
    # Whisper hears the take again as soon as this returns. However quick it is, the votes wait for it.
    host.party.watchers.append(lambda update: update.game.dispute and all_voted.wait(PATIENCE_S))
    with table_of(host) as table, phone_of(link, "Gus") as gus:
        send_at_once(table, {"type": "challenge"})
        for page in (table, gus):
            page.wait_for(lambda state: state["game"]["dispute"])
        votes = [("Ann", True), ("Ann", True), ("Cy", False), ("Di", False), ("Ed", True)]
        send_at_once(table, *({"type": "ballot", "side": side, "yes": yes} for side, yes in votes))
        send_at_once(gus, {"type": "ballot", "yes": False})
        assert table.send("suggest")["data"]  # what does not need the game's thread is answered meanwhile
        assert table.state["game"]["dispute"]["second_hearing"] is None
        all_voted.set()
        assert replies(table, 6) == ["", "", "That vote is counted already.", "", "", ""]
        assert replies(gus, 1) == [""]
    assert dict(host.game.dispute.ballots) == dict(votes) | {"Gus": False}
    assert host.game.dispute.second_hearing.song.title == MOON.title


def test_the_playlist_has_the_evenings_games_after_a_restart_too(host, home):
    def playlist():
        return ask(f"{host.url}/playlist.txt").text.splitlines()

    assert playlist() == []
    host.begin().score("Cy", ruling=accepted(WHALE))
    host.begin().score("Bo").score("Cy", ruling=accepted(TRAIN))
    restart(host)
    assert playlist() == [f"{song.artist} - {song.title}" for song in (WHALE, MOON, TRAIN)]

    grow_old(min(home.glob("games/*/game.jsonl")), hours=24)
    assert ask(f"{host.url}/playlist.csv").text.splitlines() == [
        "\ufeffTitle,Artist,Sung by,Game,Round",
        f"{MOON.title},{MOON.artist},Bo,1,1",
        f"{TRAIN.title},{TRAIN.artist},Cy,1,2",
    ]


def test_a_takes_waveform_surrounds_its_onset(host):
    assert ask(f"{host.url}/takes/1").status == 404
    attempt = host.begin().call().sing().game.contest.standing
    wave = json.loads(ask(f"{host.url}/takes/{attempt.id}").text)
    assert wave["start_s"] == pytest.approx(attempt.ruling.onset_s, abs=0.01)
    assert len(wave["peaks"]) == pytest.approx(40 * (wave["end_s"] - wave["start_s"]), abs=1)
    assert 0 <= min(wave["peaks"]) < max(wave["peaks"]) == 1
    assert ask(f"{host.url}/takes/{attempt.id + 1}").text == "That take is not kept."


def test_the_family_mask_covers_every_text_that_a_page_is_sent(host):
    song = replace(MOON, title="Shit Moon", artist="The Shits", lyrics="the shit hit the moon tonight")
    ruling = replace(accepted(song), lyric=Lyric(song.lyrics, (0, 21), (4, 8)))
    card = Card("dare", "Shit Card", "Say shit.", forward=1, question="Was it shit?")
    link = host.begin(board=Board.laid_out(3), deck=(card,)).open_phones()
    sent = []

    def look():
        for page in (table, phone):
            sent.append(page.send("name", text="shit") if page is table else page.send("call", text="shit"))
            sent.append(caught_up(page, host).state)

    with table_of(host) as table, phone_of(link, "Ann") as phone:
        look()
        assert phone.send("call", text="shit")["text"] == "Yes, “s***”."
        host.sing(ruling)
        look()
        host.do(moves.Name("Bo"), moves.Roll(5))
        look()
        assert table.state["game"]["card"]["text"] == "Say s***."
        host.do(moves.Challenge())
        attempt = host.game.dispute.attempt
        host.do(moves.Rehear(attempt, ruling), moves.Rehear(attempt, ruling, Song("Shit Song", "Shit Band")))
        host.party.tap(moves.Name("shit"))
        sent.append(table.wait_for(lambda state: state["notice"] and state["game"]["dispute"]["named"]))
        look()
        sent += [ask(f"{host.url}/playlist.{kind}").text for kind in ("txt", "csv")]
        assert "shit" not in json.dumps(sent).lower() and "The S**** - S*** Moon\n" in sent

        assert table.send("setting", name="family", value="off")["ok"]
        assert phone.wait_for(lambda state: state["game"]["word"] == "shit")


PHASES = [
    scenes.calling,  # which has had no move
    scenes.question,
    scenes.naming,
    scenes.opening_roll,
    scenes.dare,
    scenes.paused,
    scenes.dispute,
    scenes.tie_for_third,
]


@pytest.mark.parametrize("scene", PHASES, ids=lambda scene: scene.__name__)
def test_a_restart_gives_back_the_same_state_and_the_phones_seats(host, scene):
    scene(host, scenes.FEW)
    check_a_restart(host)


def check_a_restart(host):
    link = host.open_phones()
    with table_of(host) as table, phone_of(link, "Bo") as bo:
        before = table.state
    restart(host)
    with table_of(host) as table:
        assert table.state["phones"] is None
        assert on_screen(come_back(table, before["game_id"])) == on_screen(before)
        assert table.state["phones"]["url"] == before["phones"]["url"]
        assert "is on already" in table.send("resume_game", text=before["game_id"])["text"]
    with socket_to(f"{link}/socket?token={bo.token}") as bo:
        assert bo.state["you"] == "Bo" and on_screen(bo.state) == on_screen(before)


def test_a_restart_gives_back_a_winner_but_does_not_offer_the_game(host, home):
    host.begin().score("Bo").do(moves.EndEarly())
    check_a_restart(host)
    with table_of(host) as table:
        assert table.send("set_up")["ok"]
        assert table.wait_for(lambda state: not state["game"])["resumable"] is None
    restart(host)
    with table_of(host) as table:
        assert table.state["resumable"]["is_over"]
    grow_old(*home.glob("games/*/game.jsonl"), hours=24)
    restart(host)
    with table_of(host) as table:
        assert table.state["resumable"] is None


def test_a_game_without_phones_is_resumed_without_them(host):
    host.begin().open_phones()
    restart(host)
    game_id = host.begin().party.live.saved.folder.name
    restart(host)
    with table_of(host) as table:
        assert come_back(table, game_id)["phones"] is None


def test_phones_play_on_where_their_seats_cannot_be_saved(host, home, caplog):
    (home / "phones.json").mkdir()
    with phone_of(host.begin().open_phones(), "Ann") as ann:
        assert ann.send("call", text="moon")["ok"]
    assert "must scan the code again" in caplog.text
