"""Decks that users write, as spreadsheets and text editors save them."""

import csv
import io

import openpyxl
import pytest

from judge._errors import InputError
from judge.games.chips._deck import Chip, Item
from judge.table._deck_file import deck_from_bytes, read_deck
from tests.importing.files import zipped

HEADER = "Chip,Category,Points,Prompt,Answers\n"
ROWS = [
    ["Chip", "Category", "Points", "Prompt", "Answers"],
    [1, "Big Question", 2, "Name 2 pets", "dog/puppy;cat/kitten;rabbit/bunny;hamster"],
    [2, "Panto-Mime", 1, "Brushing your teeth", "brushing teeth/toothbrush"],
    [3, "Hum Along", 5, "Row, Row, Row Your Boat", None],
    [2, "Panto-Mime", 1, "Zoë's café", None],
]
PETS = (("dog", "puppy"), ("cat", "kitten"), ("rabbit", "bunny"), ("hamster",))
TEETH = Item("Brushing your teeth", (("Brushing your teeth", "brushing teeth", "toothbrush"),))
DECK = (
    Chip("1", "Big Question", 2, (Item("Name 2 pets", PETS, 2),)),
    Chip("2", "Panto-Mime", 1, (TEETH, Item("Zoë's café", (("Zoë's café",),)))),
    Chip("3", "Hum Along", 5, (Item("Row, Row, Row Your Boat", (("Row, Row, Row Your Boat",),)),)),
)


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read(content):
    return deck_from_bytes(content.encode() if isinstance(content, str) else content, "deck.csv")


def item(category, prompt, answers=""):
    return read(table([ROWS[0], [1, category, 1, prompt, answers]]))[0].items[0]


def refusal(content):
    with pytest.raises(InputError) as error:
        read(content)
    return str(error.value)


SAVED = {
    "plain": table(),
    "Excel's UTF-8": table().replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": table(delimiter="\t").replace("\n", "\r\n").encode("utf-16"),
    "Excel on Windows": table().replace("'", "’").encode("cp1252"),
    "Excel on an old Mac": table().replace("'", "’").replace("\n", "\r").encode("mac-roman"),
    "semicolons": table(delimiter=";"),
    "semicolons, unquoted": table(delimiter=";").replace('"', ""),
    "semicolons, unquoted, answers first": table([row[::-1] for row in ROWS], delimiter=";").replace('"', ""),
    "a sep line": "sep=;\n" + table(delimiter=";"),
    "decimal points": table().replace(",2,", ",2.0,").replace("\n2,", "\n2.0,", 1),
    "decimal commas": table(delimiter=";").replace(";2;", ";2,00;"),
    "empty rows and columns": table([[None, *row, None, None] for row in [[], *ROWS, [], []]]),
    "a formatted but empty sheet below": table() + ",,,,\n" * 30_000,
    "Numbers": "Sheet 1: Table 1\n" + table(),
    "a title": "Chips for Gran,,,,\n,,,,\n" + table(),
    "notes": table([[*ROWS[0], "Notes"], *([*row, "easy, I think"] for row in ROWS[1:])]),
    "another order": table([row[::-1] for row in ROWS]),
    "loose headings": table([["chip #", " CATEGORY", "Points (1-5)", "prompt ", "Answer"], *ROWS[1:]]),
    "loose categories": table().replace("Panto-Mime", "pantomime").replace("Hum Along", "HUM-ALONG"),
    "spaces": "\n".join(", ".join(f'"{cell}" ' if cell else "" for cell in row) for row in ROWS).replace(
        "/", " / "
    ),
    "unquoted commas": table().replace('"', ""),
    "unquoted commas, no last comma": table().replace('"', "").replace(",\n", "\n"),
    "curled quoting": table().replace(',"', ",“").replace('",', "”,"),
    "a comment": table().replace("\n3,", "\n# tunes, at last\n3,"),
    "an answer on each line": table([[*row[:4], (row[4] or "").replace(";", "\n")] for row in ROWS]),
    "merged cells": table([*ROWS[:3], [None, None, None, *ROWS[4][3:]], ROWS[3]]),
    "a workbook": workbook(Ideas=[["Ask Gran", "soon"]], Chips=[["Our deck"], [], *ROWS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_deck_reads_the_same_however_it_was_saved(how):
    assert read(SAVED[how]) == DECK


def test_a_path_reads_as_its_bytes_do(tmp_path):
    (path := tmp_path / "ours.txt").write_bytes(SAVED["Excel's Unicode text"])
    assert read_deck(path) == DECK


def test_a_chip_with_fewer_than_eight_items_repeats_them_around_the_colours():
    chip = read(table())[1]
    assert [chip.item(colour) for colour in range(8)] == [*chip.items] * 4


@pytest.mark.parametrize("category", ["7 Words", "seven words", "7-words", "Seven Word"])
def test_seven_words_in_digits_or_letters(category):
    assert read(f"{HEADER}1,{category},1,Owl,")[0].category == "7 Words"


@pytest.mark.parametrize(
    ("prompt", "needed"),
    [
        ("Name three 4-legged animals", 3),
        ("Name 3 four letter words", 3),
        ("NAME TWO PETS", 2),
        ("In 10 seconds, give me any 4 fruits", 4),
        ("Of the 50 states, name five", 5),
        ("Name one of the 7 dwarfs", 1),
        ("Name twenty-one birds", 21),
        ("Name seventeen birds", 17),
        ("Can you think of 2 hits of the 1990s?", 2),
        ("3 things with 2 wheels", 3),
        ("Shapes with 4 sides (2)", 2),
        ("Suggest 6 names", 6),
    ],
)
def test_a_big_question_needs_the_number_that_it_asks_for(prompt, needed):
    assert item("Big Question", prompt, ";".join(f"thing {n}" for n in range(41))).needed == needed


@pytest.mark.parametrize(
    "prompt",
    [
        "Name some pets",
        "Name 0 pets",
        "Name animals with 4 legs",
        "Name 4-legged animals",
        "Name four legged animals",
        "Name 1990s bands",
        "Name 2 cats and name 3 dogs",
    ],
)
def test_no_other_number_is_taken_for_it(prompt):
    assert "does not say how many" in refusal(f"{HEADER}1,Big Question,1,{prompt},a;b;c;d;e;f;g;h")


def test_an_answer_that_is_listed_twice_counts_once():
    found = item("Big Question", "Name 2 pets", "dog/puppy;Puppy/pup;cat;;CAT;rat/dog;")
    assert found.answers == (("dog", "puppy", "pup"), ("cat",), ("rat",))


def test_the_prompt_is_an_answer_except_in_a_big_question():
    assert item("Motor Mouth", "Sofa", "couch;settee/sofa").answers == (("Sofa", "couch", "settee"),)
    assert item("Motor Mouth", "Sofa / couch").answers == (("Sofa", "couch"),)
    assert item("Panto-Mime", "🐘", "elephant").answers == (("elephant",),)
    assert item("Big Question", "Name 1 pet", "dog").answers == (("dog",),)


def test_curly_quotes_inside_a_cell_are_not_taken_for_its_ends():
    assert item("7 Words", "Owl", "barn\n“tawny”\nsnowy").answers == (("Owl", "barn", "tawny", "snowy"),)


def test_deck_text_stays_text_but_for_control_characters():
    assert item("7 Words", "<b>=1+1</b> [red]\x1b\u202e").prompt == "<b>=1+1</b> [red]"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,Charades,1,Owl,", 'unknown category "Charades"'),
        ("2,,1,Owl,", "has no category"),
        ("2,7 Words,lots,Owl,", '"lots" under Points, which is not a number'),
        ("2,7 Words,,Owl,", "has no points"),
        *((f"2,7 Words,{points},Owl,", "a whole number from 1 to 5") for points in ("0", "6", "-1", "2.5")),
        ("2,7 Words,1,,owl", "has no prompt"),
        ("2,7 Words,1,???,", "no answer that can be said"),
        ("2,Big Question,1,Name 3 pets,a;b;c;d/e", "asks for 3 needs at least 5"),
        ("2,Big Question,1,Name 2 pets,dog;cat;Dog", "it lists 2"),
        ("2,Big Question,1,Name 2 pets,dog, cat, rat", "Put ; between different answers"),
        ("1,Hum Along,1,Owl,", 'has Hum Along under Category for chip "1", but row 2 has 7 Words'),
        ("1,7 Words,2,Owl,", 'has 2 under Points for chip "1", but row 2 has 1'),
        ("2,7 Words,1,Owl,barn,tawny", "has 6 cells where the header has 5"),
        ("2,7 Words,1,Ready, steady", "could be part of the prompt"),
        ('2,7 Words,1,"Owl,', "stray quotation mark"),
        (f"2,7 Words,1,{'o' * 201},", "a prompt over the limit of 200 characters"),
        (f"2,7 Words,1,Owl,{'o' * 201}", "an answer over the limit of 200 characters"),
        (f"2,7 Words,1,Owl,{'o/' * 500}", "over the limit of 500 answers"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_row_is_refused_with_its_number_and_the_cause(row, cause):
    message = refusal(f"{HEADER}1,7 Words,1,Cat,\n\n{row}\n")
    assert message.startswith("Row 4 of deck.csv ")
    assert cause in message


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    rows = [["Our deck"], ROWS[0], [1, "7 Words", 1, "Cat", "kitten\nkitty"], [], [2, "Charades", 1, "Owl"]]
    assert refusal(table(rows)).startswith("Row 5 (line 6) of deck.csv ")
    assert refusal("sep=,\n" + table(rows)).startswith("Row 5 (line 7) of deck.csv ")
    assert refusal(workbook(Chips=rows)).startswith("Row 5 of deck.csv ")


def test_the_first_few_bad_rows_are_named_together():
    lines = refusal(HEADER + "1,Charades,1,Owl,\n" * 50).splitlines()
    assert [line[:5] for line in lines] == ["Row 2", "Row 3", "Row 4", "Row 5", "Row 6", "More "]


REFUSED = {
    "has no Points column: its header, row 2,": "Ours\n" + table([row[:2] + row[3:] for row in ROWS]),
    "has more than one Answers column": table([[*row, row[4]] for row in ROWS]),
    "has no row that names its columns": table(ROWS[1:]),
    "has no chips": HEADER + ",,,,\n",
    "is empty": "",
    "Row 2 of deck.csv names no chip": HEADER + ",7 Words,1,Owl,",
    'Row 10 of deck.csv is one item too many for chip "1"': HEADER + "1,7 Words,1,Owl,\n" * 9,
    "Row 2 of deck.csv has text to the right of Answers": f"{HEADER[:-1]},\n1,7 Words,1,Owl,barn,tawny",
    "over the limit of 1 MB": b"x" * 1_000_001,
    "over the limit of 20,000 rows": HEADER + "x\n" * 20_000,
    "unpacks to over the limit of 10 MB": zipped({"xl/workbook.xml": bytes(10_000_001)}),
    "in Numbers, File > Export To": zipped({"Index/Document.iwa": b"\x00"}),
    "Export it as CSV": b"\xd0\xcf\x11\xe0" + bytes(range(256)),
    "Make Plain Text": "{\\rtf1\\ansi " + table(),
    "cut short or damaged": SAVED["a workbook"][:-40],
    'a deck on each of the sheets "Old", "New"': workbook(Old=ROWS, New=ROWS),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause):
    message = refusal(REFUSED[cause])
    assert "deck.csv" in message
    assert cause in message


def test_a_path_that_holds_no_deck(tmp_path):
    (tmp_path / "ours.numbers").mkdir()
    for name, cause in (("ours.numbers", "Export it as CSV"), ("gone.csv", "does not exist")):
        with pytest.raises(InputError, match=f"{name} .*{cause}"):
            read_deck(tmp_path / name)
