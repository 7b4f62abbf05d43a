"""A phone keeps its seat and its list, whatever its browser and the judge do."""

import pytest
from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from judge.games.songs._state import Naming
from judge.table._saved_game import SavedGame
from tests.players import until
from tests.web.phone.handset import REFUSE_STORAGE, Phone, at_the_table


def test_seat_and_list_outlive_a_lock_a_dropped_socket_and_a_restart(host, scan, faults):
    host.begin().call()
    bo = scan().sit("Bo").tap("Hit-list").write("duck")
    bo.page.clock.install()
    bo.page.reload()
    bo.says("Sing!").page.evaluate("sockets.at(-1).onmessage = null")  # a locked phone's dies silently
    host.sing()
    bo.catch_up(host).page.clock.fast_forward(60_000)
    bo.says("Who sang?").page.evaluate("sockets.at(-1).close()")
    host.do(moves.Pause())
    bo.says("Paused")
    host.do(moves.Resume())

    host.stop()
    assert faults(bo.says("Can't reach the judge").write("whale")) == []
    host.start(host.port)
    host.open_phones()
    bo.says("You're in!")
    host.party.resume(SavedGame.resume())
    until(lambda: host.game and isinstance(host.game.phase, Naming) and not host.party.is_changing_games)
    bo.tap("That was me").says("Roll both dice").tap("Hit-list").lists("whale", "duck")


def test_a_browser_that_refuses_storage_keeps_both_through_a_reload(host, scan):
    phone = scan(REFUSE_STORAGE).write("duck")
    expect(phone.main).to_contain_text("This browser forgets your list")
    host.begin()
    phone.tap("Ann")
    until(lambda: phone.page.evaluate("history.state.seat"))
    phone.page.reload()
    expect(phone.button("Call duck")).to_be_visible()


@pytest.mark.parametrize("rubbish", ["{", '[null, 7, {"word": 1}, {"word": "duck", "hint": null}]'])
def test_damaged_storage_leaves_a_page_that_works(host, scan, rubbish):
    host.begin()
    phone = scan(f"localStorage['singing-judge.hit-list'] = localStorage['singing-judge.seat'] = `{rubbish}`")
    expect(phone.tap("Hit-list").write("whale").tick("whale")).to_be_visible()
    expect(phone.tick("duck")).to_have_count(rubbish.count("duck"))


def test_a_second_tab_shares_the_seat_and_the_list(link, host, scan):
    first = scan()
    second = Phone(first.page.context.new_page())
    second.page.goto(link)
    first.write("duck")
    second.lists("duck").write("whale")
    first.lists("whale", "duck")
    host.begin()
    first.sit("Ann")
    second.says("Call a word")


def test_a_lost_seat_and_an_ended_code_say_what_to_do(host, scan, faults):
    host.begin()
    phone = scan().sit("Bo")
    at_the_table(host, "free_seat", text="Bo")
    expect(phone.says("Who are you?").main).to_contain_text("freed your seat")
    phone.sit("Bo")
    host.begin("Di,Ed,Reds=Flo+Gus")
    expect(phone.main).to_contain_text("Bo is not in this game")
    phone.sit("Reds")

    port = host.server.phones.seats.port
    at_the_table(host, "phones", yes=False)
    host.server.phones.seats.port = port
    new_link = host.open_phones()
    phone.page.clock.install()
    assert faults(phone.says("This code has ended")) == []
    tries = phone.page.evaluate("sockets.length")
    phone.page.clock.run_for(60_000)
    assert phone.page.evaluate("sockets.length") == tries  # more would lock it out, as a guesser

    phone.page.goto(new_link)
    expect(phone.says("Who are you?").main).not_to_contain_text("Pick again")
