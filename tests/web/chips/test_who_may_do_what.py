"""What the server lets each seat do and see in the chip game, whatever its page offers."""

import json

from judge.games import _moves as moves
from judge.games.chips._moves import GotIt, Spin
from judge.table._live_game import STALE
from tests.chip_game.driver import deck_of, thing
from tests.web.hosting import SLOW_TIMERS, socket_to
from tests.web.visitors import ask, caught_up, phone_of, table_of

DECK = deck_of("Motor Mouth", thing("Lighthouse", "beacon"))
SECRET = {"prompt": "Lighthouse", "also": ["beacon"]}
NOT_THE_GIVER = "Only the clue-giver may see the item."


def refusal(host, page, kind, **fields):
    before = host.game
    reply = caught_up(page, host).send(kind, **fields)
    assert not reply["ok"] and reply["data"] is None and host.game == before
    return reply["text"]


def done(host, page, kind, **fields):
    reply = caught_up(page, host).send(kind, **fields)
    assert reply["text"] == ""
    return reply["data"]


def test_only_the_clue_givers_phone_and_the_table_are_given_the_item(host):
    link = host.begin_chips(DECK).open_phones()
    with phone_of(link, "Ann") as ann, phone_of(link, "Reds") as red, phone_of(link, "Cy") as cy:
        with table_of(host) as table, socket_to(f"{link}/socket") as stranger:
            assert done(host, ann, "reveal") == done(host, table, "reveal") == SECRET
            assert "Pick your seat" in refusal(host, stranger, "reveal")
            assert "has a phone already" in refusal(host, stranger, "sit", text="Ann")
        assert refusal(host, red, "reveal") == refusal(host, cy, "reveal") == NOT_THE_GIVER
        assert "This phone is Reds's" in refusal(host, red, "sit", text="Ann")
        assert "This phone is Cy's" in refusal(host, cy, "sit", text="Bo")
        assert "lighthouse" not in json.dumps(done(host, cy, "suggest")).lower()

        old = host.party.live.moment
        host.do(Spin(), GotIt())
        assert refusal(host, ann, "reveal") == NOT_THE_GIVER
        assert refusal(host, cy, "reveal", seen=old) == STALE
        assert done(host, cy, "reveal") == SECRET
        host.do(moves.Undo())
        assert refusal(host, cy, "reveal") == NOT_THE_GIVER


def test_of_the_phones_that_a_song_game_left_in_a_team_one_is_given_the_item(host):
    link = host.begin("Reds=Ann+Bo,Cy,Di").open_phones()
    with phone_of(link, "Reds") as first, phone_of(link, "Reds") as second:
        assert "clue-giver" in refusal(host, first, "reveal")
        host.begin_chips(DECK, "Reds,Blues")
        assert done(host, first, "reveal") == SECRET
        assert refusal(host, second, "reveal") == NOT_THE_GIVER


def test_the_table_frees_one_members_seat(host):
    link = host.begin_chips(DECK).open_phones()
    with phone_of(link, "Ann") as ann, phone_of(link, "Bo"), table_of(host) as table:
        assert table.state["phones"]["seated"] == {"Reds": ["Ann", "Bo"], "Blues": [], "Greens": []}
        done(host, table, "free_seat", text="Ann")
        assert table.state["phones"]["seated"]["Reds"] == ["Bo"]
        assert "Pick your seat" in refusal(host, ann, "reveal")


def test_a_big_questions_list_is_given_to_nobody(host):
    link = host.begin_chips(deck_of("Big Question")).open_phones()
    with phone_of(link, "Ann") as ann, phone_of(link, "Bo") as bo, table_of(host) as table:
        assert refusal(host, ann, "reveal") == refusal(host, table, "reveal") == "There is no item to show."
        done(host, bo, "spin")  # the whole team answers, so any of it may
        assert "hamster" not in json.dumps(caught_up(ann, host).state)
        host.do(moves.GiveUp(), moves.GiveUp())  # so small a deck asks it again at once
        assert "hamster" not in json.dumps([caught_up(page, host).state for page in (ann, bo, table)])


def test_no_page_is_told_when_the_top_will_fall(host):
    clock = host.begin_chips(DECK).do(Spin()).game.turn.spin
    with table_of(host) as table:
        told = json.dumps(table.state)
    assert str(clock.starts_s + SLOW_TIMERS.most_spin_seconds) in told and str(clock.buzzer_s) not in told


def test_a_phone_plays_only_its_own_part_of_a_turn(host):
    link = host.begin_chips(DECK).open_phones()
    with phone_of(link, "Ann") as ann, phone_of(link, "Bo") as bo, phone_of(link, "Greens") as greens:
        for phone in (bo, greens):
            assert "Only the clue-giver spins" in refusal(host, phone, "spin")
        done(host, ann, "spin")
        for kind, fields in (("got_it", {"text": "Reds"}), ("foul", {}), ("answer", {"yes": True})):
            for phone in (ann, greens):
                assert "Only the table screen" in refusal(host, phone, kind, **fields)
        for phone in (bo, greens):
            assert "not yours to pass" in refusal(host, phone, "pass")
        host.say("a candle")
        done(host, bo, "challenge")
        assert "does not vote on its own play" in refusal(host, ann, "ballot", yes=True)
        assert "only for its own side" in refusal(host, ann, "ballot", yes=True, side="Blues")
        host.do(moves.Answer(False))
        done(host, ann, "pass")
        assert "not yours to pass" in refusal(host, ann, "pass")
        done(host, greens, "pass")
        assert host.game.round == 2


def test_neither_game_takes_the_others_moves(host):
    with table_of(host.begin_chips(DECK)) as table:
        assert "no part of the chip game" in refusal(host, table, "call", text="moon")
        assert "no part of the chip game" in refusal(host, table, "join", text="Golds")
        host.begin()
        assert "no part of the song game" in refusal(host, table, "spin")
        assert "no item" in refusal(host, table, "reveal")


def test_only_the_tables_own_page_changes_the_deck(host):
    link, deck = host.open_phones(), b"Chip,Category,Points,Prompt,Answers\n1,Panto-Mime,1,Sneezing,"
    for base in (link, link.rpartition("/")[0]):
        assert ask(f"{base}/deck", method="PUT", body=deck).status in (404, 405)
    assert ask(f"{host.url}/deck", {"Origin": "http://other.invalid"}, "PUT", deck).status == 403
    assert host.party.deck is None
    assert ask(f"{host.url}/deck", method="PUT", body=deck).status == 200 and len(host.party.deck) == 1
    assert ask(f"{host.url}/deck").status == 405  # nobody reads it back
