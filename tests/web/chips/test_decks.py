"""A deck that is dropped on the set-up page."""

import pytest
from playwright.sync_api import expect

from judge.games import _moves as moves
from judge.games.chips._moves import GotIt, Spin
from judge.table._deck_file import MOST_MEGABYTES, built_in_deck
from lyric_corpus._textfile import MEGABYTE
from tests.players import until
from tests.web.songbook.helpers import MARKUP
from tests.web.visitors import ask

HEADER = "Chip,Category,Points,Prompt,Answers\n"
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(screen, *files):
    screen.page.evaluate(DROP, [list(file) for file in files])
    return screen.page.get_by_role("region", name="The deck")


@pytest.fixture
def set_up(screen):
    screen.page.get_by_role("radio", name="The chip game").check()
    return screen


def test_a_bad_deck_is_refused_with_row_and_cause_and_the_one_before_stays(set_up, host, barriers):
    good = ("ours.csv", f"{HEADER}1,Panto-Mime,1,Sneezing,\n1,,,Juggling,")
    expect(deck := drop(set_up, good)).to_contain_text("ours.csv: 1 chip, 2 items")
    rows = "1,Charades,1,Sneezing,\n2,7 Words,many,Kettle,\n3,Big Question,2,Name 3 pets,dog;cat"
    refusal = drop(set_up, ("bad.csv", HEADER + rows)).get_by_role("alert")
    expect(refusal).to_contain_text('Row 2 of bad.csv has the unknown category "Charades"')
    expect(refusal).to_contain_text('Row 3 of bad.csv has "many" under Points, which is not a number')
    expect(refusal).to_contain_text("Row 4 of bad.csv")
    assert barriers(set_up.page) == []
    for files, cause in (
        ([("short.csv", "Chip,Category,Prompt,Answers\n1,Panto-Mime,Sneezing,")], "Points"),
        ([("huge.csv", "x" * (MOST_MEGABYTES * MEGABYTE + 1))], "over 1 MB"),
        ([good, good], "A deck is one file."),
    ):
        drop(set_up, *files)
        expect(refusal).to_contain_text(cause)

    set_up.page.reload()
    expect(deck).to_contain_text("ours.csv: 1 chip, 2 items")
    set_up.tap("Use the built-in deck")
    expect(deck).to_contain_text("The built-in deck")
    set_up.tap("Play")
    assert until(lambda: host.game).setup.deck == built_in_deck()


def test_the_server_reads_no_deck_past_its_limit(host):
    answer = ask(f"{host.url}/deck", {"Content-Length": MOST_MEGABYTES * MEGABYTE + 1}, "PUT")
    assert (answer.status, answer.text) == (413, "That file is over 1 MB, the limit for a deck.")


def test_deck_text_stays_text_on_the_table_and_on_a_phone(set_up, host, scan):
    def shown(*texts):
        for page in (set_up.page, reds.page):
            for text in texts:
                expect(page.get_by_role("main")).to_contain_text(text)
            expect(page.locator("img, marquee")).to_have_count(0)

    def play(row):
        host.party.put_away()
        expect(set_up.button("Choose a deck")).to_be_visible()
        expect(drop(set_up, (f"{MARKUP}{len(row)}", HEADER + row))).to_contain_text(
            f"{MARKUP}{len(row)}: 1 chip"
        )
        set_up.tap("Play")
        expect(set_up.button("Go!")).to_be_visible()

    deck = drop(
        set_up, (MARKUP, f"{HEADER}{MARKUP},7 Words,1,One,\n{MARKUP},7 Words,2,Two,\n2,<marquee>,1,Three,")
    )
    expect(deck).to_contain_text(f'Row 3 of {MARKUP} has 2 under Points for chip "{MARKUP}"')
    expect(deck).to_contain_text('unknown category "<marquee>"')
    expect(deck.locator("img, marquee")).to_have_count(0)

    play(f"{MARKUP},Motor Mouth,1,{MARKUP},<marquee>tom")
    reds = scan().sit("Reds")
    for page in (set_up.page, reds.page):
        page.get_by_role("button", name="Hold to see").focus()
        page.keyboard.down("Space")
    shown(MARKUP, "Also right: <marquee>tom")
    host.do(Spin(), GotIt(), moves.Challenge())
    shown(MARKUP)

    play(f"{MARKUP},Big Question,1,Name 2 {MARKUP},<marquee>cat;<marquee>dog;<marquee>hen")
    host.do(Spin()).say("<marquee>cat").say("<marquee>boat")
    shown(f"Name 2 {MARKUP}", "1 of 2<marquee>cat", "<marquee>boat")
