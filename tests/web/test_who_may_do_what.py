"""Each test tries to break one rule. Those that need the real command are in test_play_command.py."""

import csv
import io
import json
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from judge.games.songs import _moves as moves
from judge.table._live_game import STALE
from judge.web._limits import MOST_FRAME_BYTES, MOST_MESSAGE_CHARACTERS, MOST_SOCKETS
from lyric_corpus import Song
from tests.players import until
from tests.web.hosting import MOON, TRAIN, accepted, socket_to, unknown
from tests.web.visitors import HANDSHAKE, ask, caught_up, files_in, phone_of, replies, send_at_once, table_of

HOST_PATHS = ["/playlist.csv", "/playlist.txt", "/songs", "/songs/1", "/static/table/main.js"]


def site_of(link):
    return link.rpartition("/")[0]


def test_phones_need_the_code(host):
    link = host.open_phones()
    assert ask(link).status == ask(link.lower()).status == 200
    assert ask(f"{link}/socket", HANDSHAKE).status == 101
    for guess in ("", "AAAAAAAAAA", link[-10:-1], f"{link[-10:]}A", "%C3%A9" * 10):
        refusal = ask(f"{site_of(link)}/{guess}")
        assert refusal.status == 403 and "Scan the code" in refusal.text
        assert ask(f"{site_of(link)}/{guess}/socket", HANDSHAKE).status == 403

    with table_of(host) as table, socket_to(f"{link}/socket") as phone:
        assert table.send("phones", yes=False)["ok"] and table.state["phones"] is None
        with pytest.raises(ConnectionClosed):
            phone.wait_for(lambda state: False)
    new_link = host.open_phones()
    assert ask(new_link).status == 200
    assert ask(f"{site_of(new_link)}/{link[-10:]}").status == 403


def test_wrong_guesses_are_rate_limited(host):
    link = host.begin().open_phones()
    for _ in range(10):  # neither is a guesser: a browser in search of an icon, and a page with an old code
        assert ask(f"{site_of(link)}/favicon.ico").status == ask(f"{site_of(link)}/OLDCODE000").status == 403
    with phone_of(link, "Ann") as ann:
        for number in range(10):
            ask(f"{site_of(link)}/SOCKET{number:04}/socket", HANDSHAKE)
        statuses = [ask(f"{site_of(link)}/GUESS{number:05}").status for number in range(30)]
        assert statuses.count(429) >= 27  # one more is allowed every ten seconds

        def locked_out():
            ask(f"{site_of(link)}/GUESS{len(statuses):05}")
            statuses.append(refusal := ask(link))
            return refusal.status == 429 and "Too many wrong codes" in refusal.text

        until(locked_out)  # with the right code too, or the answer would tell a guesser
        assert ask(f"{link}/socket?token={ann.token}", HANDSHAKE).status == 101


def test_a_phone_acts_only_for_its_own_seat(host):
    link = host.begin("Ann,Bo,Cy,Di").open_phones()

    def refused(phone, kind, **fields):
        before = host.game
        reply = caught_up(phone, host).send(kind, **fields)
        assert not reply["ok"] and host.game == before
        return reply["text"]

    def done(phone, kind, **fields):
        assert caught_up(phone, host).send(kind, **fields)["text"] == ""

    with phone_of(link, "Ann") as ann, phone_of(link, "Bo") as bo, phone_of(link, "Cy") as cy:
        with socket_to(f"{link}/socket?token=Ann") as stranger:
            assert stranger.state["you"] is None and stranger.state["free_seats"] == ["Di"]
            assert "Pick your seat" in refused(stranger, "call", text="moon")
            assert "has a phone already" in refused(stranger, "sit", text="Ann")
            assert "no such seat" in refused(stranger, "sit", text="Zed")
        assert "This phone is Bo's" in refused(bo, "sit", text="Di")
        assert "Ann's turn" in refused(bo, "call", text="moon")
        assert "Ann's turn" in refused(bo, "play_card")
        done(ann, "call", text="moon")
        assert "not yours" in refused(bo, "pass")
        assert "Nobody is asking" in refused(bo, "claim")
        host.sing()
        assert "cannot score" in refused(ann, "claim")
        assert "only its own team's members" in refused(cy, "name", text="Bo")
        done(bo, "claim")
        assert "Nobody is asking" in refused(cy, "claim")
        assert "not your roll" in refused(cy, "roll", number=2)
        done(bo, "roll", number=4)
        done(cy, "challenge")
        assert "only for its own side" in refused(cy, "ballot", yes=False, side="Di")
        assert "singer does not vote" in refused(bo, "ballot", yes=True)
        assert "table screen" in refused(cy, "answer", yes=False)
        done(cy, "ballot", yes=False)
        assert host.game.dispute.ballots == (("Cy", False),) and host.game.pawn("Bo").position == 4

        with table_of(host) as table:
            assert table.send("free_seat", text="Ann")["ok"]
        assert "Pick your seat" in refused(ann, "ballot", yes=False)


def test_a_phone_sees_no_other_hit_list(host):
    """A list stays on its phone. The server takes none, and tells only the asker what it suggested."""
    link = host.begin().open_phones()
    with phone_of(link, "Ann") as ann, phone_of(link, "Bo") as bo, table_of(host) as table:
        assert not ann.send("hit_list", words=["moon"])["ok"]
        assert not ann.send("suggest", words=["moon"])["ok"]
        before = [table.state, bo.state]
        assert len(ann.send("suggest")["data"]) == 5
        for other in (table, bo):
            assert other.send("no_such_thing")["data"] is None  # the first reply that it gets
        assert [table.state, bo.state] == before
        for_everyone = {"type", "now_s", "game", "game_id", "seen", "events"}
        assert set(bo.state) == for_everyone | {"you", "member", "gives_clues", "free_seats"}
        assert ann.token not in json.dumps(before)


def test_a_phone_cannot_reach_settings_files_the_microphone_or_the_hosts_controls(host, home):
    link = host.begin().call().sing().open_phones()
    paths = [*HOST_PATHS, f"/takes/{host.game.contest.standing.id}"]
    assert {ask(host.url + path).status for path in paths} == {200}
    paths += ["/static/phone/../table/main.js", "/static/shared/%2e%2e/%2e%2e/_seats.py"]
    for base in (site_of(link), link):
        assert {ask(base + path).status for path in paths} <= {403, 404}
        assert ask(f"{base}/songs/1", method="DELETE").status == 404
        assert ask(f"{base}/songs/files", method="POST").status == 404
        assert ask(f"{base}/sound", HANDSHAKE).status == 403
    assert ask(f"{site_of(link)}/socket", HANDSHAKE).status == 403

    controls = [
        *({"type": kind} for kind in ("undo", "redo", "pause", "resume", "end", "again", "set_up")),
        *({"type": kind} for kind in ("overrule", "play_take")),
        *({"type": kind, "text": "Bo"} for kind in ("name_song", "join", "leave", "free_seat")),
        *({"type": kind, "text": "browser"} for kind in ("microphone", "resume_game")),
        *({"type": kind, "yes": False} for kind in ("answer", "phones")),
        {"type": "setting", "name": "family", "value": "off"},
        {"type": "begin", "sides": [{"name": name} for name in "XYZ"]},
    ]
    with phone_of(link, "Ann") as ann:
        before = files_in(home)
        send_at_once(ann, *controls)
        assert set(replies(ann, len(controls))) == {"Only the table screen can do that."}
        assert files_in(home) == before and ann.state["you"] == "Ann"


def test_host_and_origin_are_checked_on_every_request_and_socket(host):
    link = host.open_phones()
    ours = {
        host.url: (["/", *HOST_PATHS], ["/socket", "/sound"]),
        site_of(link): ([link[-11:], "/static/phone/main.js"], [f"{link[-11:]}/socket"]),
    }
    for site, (paths, sockets) in ours.items():
        port = urlsplit(site).port
        own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
        strangers = [
            {"Host": f"rebound.invalid:{port}"},
            {"Host": f"rebound.invalid:{port}", "Origin": f"http://rebound.invalid:{port}"},
            {"Host": f"localhost.invalid:{port}"},
            {"Host": "localhost:1"},
            {"Host": f"localhost:{port}; script-src *"},
            {"Host": ""},
            *(own | {"Origin": origin} for origin in ("http://other.invalid", "http://localhost:1", "null")),
            own | {"Origin": f"http://localhost:{port}.invalid"},
            *({"Sec-Fetch-Site": who, "Sec-Fetch-Dest": "script"} for who in ("cross-site", "same-site")),
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
        ]
        for path in paths:
            assert ask(site + path, own).status == 200
            assert {ask(site + path, each).status for each in strangers} == {403}
        for path in sockets:
            assert ask(site + path, HANDSHAKE | own).status == 101
            assert {ask(site + path, HANDSHAKE | each).status for each in strangers} == {403}

    followed_link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert ask(host.url, followed_link).status == 200
    assert ask(f"{host.url}/songs/1", {"Origin": "http://other.invalid"}, "DELETE").status == 403
    assert ask(f"{host.url}/songs/1/restore", followed_link, "POST").status == 403
    assert host.songbook.get(1).title == MOON.title


def test_names_lyrics_titles_and_transcripts_stay_text_in_links_and_csv(host):
    song = replace(MOON, title='=SUM(1,2)",x\r\n+2', artist="<b>A</b>;@B")
    host.begin("Ann,-Bo,＝Cy").score("-Bo", ruling=accepted(song))
    host.call().sing(unknown('moon & "co"\n=1')).do(moves.Answer(True), moves.Name("＝Cy"))

    sheet, text = (ask(f"{host.url}/playlist.{kind}") for kind in ("csv", "txt"))
    assert list(csv.reader(io.StringIO(sheet.text)))[1:] == [
        ["'=SUM(1,2)\",x +2", "<b>A</b>;'@B", "'-Bo", "1", "1"],
        ['“moon & "co" =1”', "", "'＝Cy", "1", "2"],
    ]
    assert text.text == '<b>A</b>;@B - =SUM(1,2)",x +2\n“moon & "co" =1”\n'
    for download, kind in ((sheet, "text/csv"), (text, "text/plain")):
        assert download.headers["Content-Type"] == f"{kind}; charset=utf-8"
        assert download.headers["Content-Disposition"].startswith("attachment;")
        assert download.headers["X-Content-Type-Options"] == "nosniff"

    title = 'javascript:x&btnI=1#"/../?'
    host.do(moves.Challenge())
    host.do(moves.Rehear(host.game.dispute.attempt, named=Song(title)))
    with table_of(host) as table:
        dispute = table.state["game"]["dispute"]
    search = urlsplit(dispute["search_url"])
    assert (search.scheme, search.path, search.fragment) == ("https", "/search", "")
    assert parse_qs(search.query) == {"q": [f"{title} {dispute['second_hearing']['heard']} lyrics"]}


def test_every_answer_has_a_content_security_policy(host):
    link = host.open_phones()
    answers = [ask(host.url + path) for path in ("/", "/nowhere", "/takes/1", *HOST_PATHS)]
    answers += [ask(link), ask(site_of(link)), ask(host.url, {"Host": "rebound.invalid"})]
    own = {"'self'", "'none'", *(f"ws://127.0.0.1:{urlsplit(url).port}" for url in (host.url, link))}
    for answer in answers:
        rules = map(str.split, answer.headers["Content-Security-Policy"].split(";"))
        policy = {name: sources for name, *sources in rules}
        assert "default-src" in policy and policy["frame-ancestors"] == ["'none'"]
        assert {source for sources in policy.values() for source in sources} <= own
        assert answer.headers["Referrer-Policy"] == "same-origin"  # a phone's address holds the code


def test_messages_past_the_size_limit_are_refused(host):
    call = {"type": "call", "text": "moon", "seen": host.begin().party.live.moment}
    with table_of(host) as table, phone_of(host.open_phones(), "Ann") as ann:
        for page in (table, ann):
            assert "16,384 characters" in page.send_raw(json.dumps(call).ljust(MOST_FRAME_BYTES))["text"]
            assert "at most 600" in page.send("call", text="o" * 601)["text"]
        with pytest.raises(ConnectionClosed, match="1009"):
            ann.send_raw(json.dumps(call).ljust(MOST_FRAME_BYTES + 1))
        assert "1,000 characters" in ask(f"{host.url}/takes/{'9' * 5_000}").text
        assert not host.game.contests
        assert table.send_raw(json.dumps(call).ljust(MOST_MESSAGE_CHARACTERS))["ok"]


def test_messages_and_sockets_past_the_rate_limit_are_refused(host):
    link = host.open_phones()
    with table_of(host) as table, socket_to(f"{link}/socket") as phone, ExitStack() as crowd:
        send_at_once(phone, *[{"type": "claim"}] * 70)
        refusals = replies(phone, 70)
        assert set(refusals[:30]) == {"Pick your seat first."}
        assert set(refusals[30:]) - set(refusals[:30]) == {"Too many taps. Slow down."}
        with pytest.raises(ConnectionClosed):
            send_at_once(phone, *[{"type": "claim"}] * 500)
            replies(phone, 500)
        until(lambda: not host.server.phones.hub.pages)

        for _ in range(MOST_SOCKETS):
            crowd.enter_context(socket_to(f"{link}/socket"))
        with pytest.raises(ConnectionClosed, match="60 screens already"):
            crowd.enter_context(socket_to(f"{link}/socket"))
        assert table.send("setting", name="family", value="off")["ok"]


def test_a_malformed_message_changes_nothing_and_gets_a_clear_answer(host, home):
    seen = host.begin().party.live.moment
    unreadable = ["", "{", "null", "[]", "[" * 10_000, '{"type": 7}', '{"type": "call", "text": "\\ud800"}']
    causes = [
        ({"type": "dance"}, "unknown type"),
        ({"type": "call"}, "text: Field required"),
        ({"type": "call", "text": ["moon"]}, "text: Input should be a valid string"),
        ({"type": "call", "text": "moon", "side": "Bo"}, "side: Extra inputs"),
        ({"type": "call", "text": "blue moon"}, "word"),
        ({"type": "answer", "yes": "yes"}, "yes: Input should be a valid boolean"),
        ({"type": "roll", "number": float("nan")}, "number: Input should be"),
        ({"type": "challenge", "number": 10**30}, "no ruling to challenge"),
        ({"type": "ballot", "yes": True}, "Only a phone"),
        ({"type": "name", "text": "Zed"}, "Nobody called “Zed”"),
        ({"type": "join", "text": "\0 "}, "empty"),
        ({"type": "join", "text": "ann"}, "twice"),
        ({"type": "setting", "name": "players", "value": "x"}, "no setting called"),
        ({"type": "setting", "name": "clock_seconds", "value": "0"}, "from 5 to 60"),
        ({"type": "microphone", "text": "x"}, "a recording"),
        ({"type": "resume_game", "text": "../.."}, "no longer the one"),
    ]
    before = files_in(home)
    with table_of(host) as table:
        assert all("makes no sense" in table.send_raw(frame)["text"] for frame in unreadable)
        assert "is JSON text" in table.send_raw(b'{"type": "pause"}')["text"]
        send_at_once(table, *(message for message, _ in causes))
        for refusal, (_, cause) in zip(replies(table, len(causes)), causes, strict=True):
            assert cause in refusal
        assert files_in(home) == before and table.state["seen"] == seen
        assert table.send("call", text="moon")["ok"]


def test_a_double_tap_counts_once_and_gets_a_clear_answer(host, home):
    def twice(kind, **fields):
        send_at_once(table, *[{"type": kind, **fields}] * 2)
        first, second = replies(table, 2)
        assert first == ""
        table.wait_for(lambda state: not state["is_starting"])
        return second

    with table_of(host) as table:
        assert twice("begin", sides=[{"name": name} for name in "ABCD"]) == "A game is on already."
        assert twice("roll", number=6) == STALE and table.state["game"]["roll"]["side"] == "B"
        assert twice("pause") == "The game is paused already."
        assert twice("end") == twice("again") == twice("set_up") == STALE
        assert len(list(home.glob("games/*"))) == 2

        host.begin("Ann,Bo,Cy,Di").score("Bo").do(moves.Challenge())
        caught_up(table, host)
        assert twice("ballot", side="Cy", yes=False) == "That vote is counted already."
        assert twice("undo") == STALE and table.state["game"]["dispute"]["ballots"] == {}


def test_a_stale_tap_changes_nothing_and_gets_a_clear_answer(host, home):
    link = host.begin().call().sing().open_phones()
    old = host.party.live.moment
    # The same question is on the screen again, about another song.
    host.do(moves.Name("Cy"), moves.Roll(2)).call().sing(accepted(TRAIN))
    before = files_in(home)
    with table_of(host) as table, phone_of(link, "Ann") as ann:
        taps = [{"type": kind} for kind in ("undo", "end", "overrule", "challenge", "again", "set_up")]
        taps += [{"type": kind, "text": "Cy"} for kind in ("name", "name_song")]
        for seen in (old, ""):
            send_at_once(table, *(tap | {"seen": seen} for tap in taps))
            assert set(replies(table, len(taps))) == {STALE}
        assert ann.send("claim", seen=old)["text"] == STALE
        assert files_in(home) == before and not host.party.is_changing_games
        assert table.send("pause", seen=old)["ok"]  # which is wanted, whatever has happened
