"""Voices on the table screen and the phones, in Chromium, against a real party."""

from playwright.sync_api import expect

from judge.games.songs import _moves as moves
from judge.table._voice_store import stored_voices
from tests.players import until
from tests.web.hosting import TRAIN, accepted, socket_to
from tests.web.phone.handset import Phone
from tests.web.screen import PHONE, WATCH_SOCKETS, Screen


def kept():
    return [each.name for each in stored_voices()]


def test_a_member_is_named_the_judge_is_corrected_and_voices_are_deleted(host, visit, barriers):
    screen = Screen(host.begin("Ann,Reds=Cy+<b>Di,Bo"), visit(host.url))
    host.score("Reds")
    screen.catch_up().page.get_by_label("Which of them sang?").select_option("<b>Di")
    expect(screen.stage).to_contain_text("Sung by <b>Di for Reds")
    host.call().sing(accepted(TRAIN), singer="Ann")
    expect(screen.stage).to_contain_text("Sounds like Ann")
    screen.catch_up().page.get_by_label("Someone else sang?").select_option("Bo")
    expect(screen.stage).to_contain_text("Bo rolls…")

    screen.tap("Menu")
    screen.tap("Voices")
    expect(screen.dialog.get_by_role("listitem")).to_have_text(["<b>Di 1 takeForget", "Bo 1 takeForget"])
    assert barriers(screen.page) == []
    screen.tap("Forget: <b>Di")
    until(lambda: kept() == ["Bo"] and "<b>Di" in host.party.live.unheard)
    screen.tap("Forget every voice")
    expect(screen.dialog).to_contain_text("I know no voices.")
    assert kept() == []


def test_a_teams_phone_names_only_its_own_members(host, visit):
    link = host.begin("Ann,Reds=Cy+Di,Bo").open_phones()
    page = visit("about:blank", PHONE)
    page.context.add_init_script(WATCH_SOCKETS)
    page.goto(link)
    reds = Phone(page).sit("Reds")
    host.call().sing()
    with socket_to(f"{link}/socket") as bo:
        assert bo.send("sit", text="Bo")["ok"]
        assert "only its own team's members" in bo.send("name", text="Di")["text"]
        assert "Only the table screen" in bo.send("forget_voices")["text"]
    reds.says("Who sang?").tap("Di")
    until(lambda: kept() == ["Di"])
    assert host.game.phase.side == "Reds"


def test_the_practice_goes_on_until_every_voice_is_known_or_it_is_skipped(host, visit, monkeypatch):
    monkeypatch.setattr("judge.table._party._AFTER_PRACTICE_S", 0)
    screen = Screen(host, visit(host.url))
    screen.name_players("Ann", "Bo", "Cy")
    screen.tap("Practise, then play")
    until(lambda: host.game)
    screen.tap("Learn every voice")
    until(lambda: host.party.is_meeting_everyone)
    host.call().sing().do(moves.Name("Bo"))
    expect(screen.page.get_by_text("I have yet to hear Ann and Cy sing.").first).to_be_visible()
    assert host.game.setup.practice and kept() == ["Bo"]
    screen.tap("Skip the practice")
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("The opening roll")
    assert host.party.live.unheard == ["Ann", "Cy"]
