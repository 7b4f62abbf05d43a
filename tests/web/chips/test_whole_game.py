"""A chip game from set-up to its winner in Chromium, with a wiretap on the table and on four phones."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from judge.table._chip_script import ChipScript
from tests.players import until
from tests.web.phone.handset import Phone
from tests.web.screen import PHONE, WATCH_SOCKETS, Screen

SEED = 6167  # plays for chips 2, 4, 6 and 7, then for 5 and 1 together, and last for 3
DECK = b"""Chip,Category,Points,Prompt,Answers
1,Hum Along,5,Marmalade Waltz,
2,Panto-Mime,1,Elephant,jumbo
3,Panto-Mime,2,Scarecrow,
4,Motor Mouth,2,Umbrella,brolly
5,Motor Mouth,1,Trombone,
6,Big Question,3,Name 2 pets,hamster;parrot;tortoise;ferret
7,7 Words,4,Banana,
"""
SECRETS = re.compile(
    "marmalade|elephant|jumbo|scarecrow|umbrella|brolly|trombone|hamster|parrot|tortoise|ferret|banana"
)


class Wiretap:
    """All that a device is sent, whether or not its page shows it."""

    def __init__(self, page):
        self.page, self._received, self._responses = page, [], []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: self._note(data)))
        page.on("response", lambda response: self._responses.append(response))

    def _note(self, data):
        self._received.append(data if isinstance(data, str) else data.decode(errors="replace"))

    def secrets(self, host):
        until(lambda: self.page.evaluate("window.seen") == host.party.live.moment)
        while self._responses:
            self._note(self._responses.pop().body())
        return set(SECRETS.findall("\n".join(self._received).lower()))


def look(page, item):
    """The item is in the page for as long as the button is held."""
    page.get_by_role("button", name="Hold to see").hover()
    page.mouse.down()
    expect(page.get_by_text(item, exact=True)).to_be_visible()
    page.mouse.up()
    until(lambda: item not in page.content())


def test_a_whole_game_in_which_the_item_reaches_only_the_clue_giver(host, visit):
    host.party.options = replace(host.party.options, seed=SEED)
    spoken, taps, public, private = [], {}, set(), {}
    host.party.watchers.append(
        lambda news: spoken.extend(ChipScript().words(news.game, news.events, news.answer))
    )

    def seated(name):
        taps[name] = Wiretap(page := visit("about:blank", PHONE))
        page.add_init_script(WATCH_SOCKETS)
        page.goto(link)
        return Phone(page).sit(name)

    def nobody_knows_more(*told, **shown):
        """`told` is for everyone from now on, and `shown` for the one device."""
        public.update(told)
        private.update(shown)
        known = {name: tap.secrets(host) for name, tap in taps.items()}
        assert known == {name: public | private.get(name, set()) for name in taps}
        assert set(SECRETS.findall(" ".join(spoken).lower())) <= public

    def spin(phone):
        phone.catch_up(host).tap("Go!")
        expect(stage.get_by_role("timer")).to_have_text("Spinning")

    table = Screen(host, visit("about:blank"))
    stage, page, taps["table"] = table.stage, table.page, Wiretap(table.page)
    page.goto(host.url)
    page.get_by_role("radio", name="The chip game").check()
    page.get_by_label("Members of team 1").fill("Ann, Bo")
    page.get_by_label("Members of team 2").fill("Cy, Di")
    page.get_by_role("textbox", name="Team 3", exact=True).fill("Greens")
    with page.expect_file_chooser() as chooser:
        table.tap("Choose a deck")
    chooser.value.set_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": DECK})
    expect(page.get_by_role("region", name="The deck")).to_contain_text("ours.csv: 7 chips, 7 items")
    table.tap("Play")
    expect(stage).to_contain_text("Ann gives the clues for Reds")
    expect(page.get_by_role("img", name=re.compile("The dice show 1 and"))).to_be_visible()
    expect(page.get_by_role("region", name="The chips")).to_contain_text("6 in the stack")
    link = host.open_phones()
    ann, bo, cy, greens = map(seated, ("Ann", "Bo", "Cy", "Greens"))  # Di has no phone
    nobody_knows_more()

    # Panto-Mime, won after a wrong guess.
    expect(bo.says("Ann gives the clues").button("Hold to see")).to_have_count(0)
    look(ann.says("You give the clues!").page, "Elephant")
    spin(ann)
    host.say("a horse")
    expect(stage.get_by_role("list", name="Guesses")).to_have_text("a horse")
    nobody_knows_more(Ann={"elephant", "jumbo"})
    host.say("an elephant")
    expect(stage).to_contain_text("It was “Elephant”")
    nobody_knows_more("elephant")

    # Motor Mouth: the foul names the item, and no screen repeats it to the team that steals.
    look(cy.says("You give the clues!").page, "Umbrella")
    spin(cy)
    host.say("open your umbrella", by_giver="yes")
    expect(stage).to_contain_text(re.compile("Foul!.*Reds can steal!"))
    bo.says("Steal it!")
    cy.catch_up(host).tap("Challenge the ruling").says("The table is voting")
    expect(stage).to_contain_text("Kept back until the turn is over")
    nobody_knows_more(Cy={"umbrella", "brolly"})
    ann.tap("A foul")
    greens.tap("A foul")
    bo.says("Steal it!")
    host.say("umbrella")
    expect(stage).to_contain_text(re.compile("Stolen.*Reds: 1 chip, 2 points"))
    nobody_knows_more("umbrella")

    # A Big Question: nobody gets its list, and a steal needs new answers.
    expect(greens.says("Your question!").main).to_contain_text("Name 2 pets")
    expect(greens.button("Hold to see")).to_have_count(0)
    spin(greens)
    host.say("a hamster")
    expect(stage.get_by_role("region", name="Right answers")).to_contain_text(re.compile("1 of 2.*hamster"))
    nobody_knows_more("hamster")
    greens.tap("Give up")
    cy.says("Steal it!")
    host.say("hamster").say("parrot").say("ferret")
    expect(stage).to_contain_text("Blues: 1 chip, 3 points")
    nobody_knows_more("parrot", "ferret")

    # 7 Words, by the next of the Reds. The table takes a tap back.
    expect(ann.says("Bo gives the clues").button("Hold to see")).to_have_count(0)
    look(bo.page, "Banana")
    spin(bo)
    host.say("long yellow fruit", by_giver="yes")
    expect(stage.get_by_role("region", name="Words used")).to_contain_text("3 of 7 words")
    table.tap("Foul")
    greens.says("Steal it!")
    table.tap("Undo")
    ann.says("Guess!")
    nobody_knows_more(Bo={"banana"})
    host.say("banana")
    nobody_knows_more("banana")

    # Hum Along, from the table screen.
    look(table.catch_up().page, "Marmalade Waltz")
    table.tap("Go!")
    cy.says("Guess!")
    nobody_knows_more(table={"marmalade"})
    table.tap("Got it")
    expect(stage).to_contain_text("Blues: 2 chips, 6 points")
    nobody_knows_more("marmalade")

    # A team with no names shares its phone. A tied vote goes its way, and ends the game.
    look(greens.says("Pass me to your clue-giver").page, "Scarecrow")
    spin(greens)
    host.say("a bird frightener")
    greens.catch_up(host).tap("Challenge the ruling")
    ann.tap("It does not")
    expect(stage.get_by_role("img", name="Reds votes no")).to_be_visible()
    nobody_knows_more(Greens={"scarecrow"})
    cy.tap("It counts")
    expect(stage).to_contain_text("Blues win!")
    expect(stage.get_by_role("list", name="Final scores").get_by_role("listitem")).to_have_text(
        ["Blues3 chips, 9 points", "Reds3 chips, 7 points", "Greens1 chip, 2 points"]
    )
    cy.says("You won!")
    ann.says("Blues won!")
    nobody_knows_more("scarecrow")
    assert "It was “Scarecrow”." in spoken
