import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.evaluation_set import CORPUS, corpus_rows
from lyric_corpus._cleaning import clean_lyrics, clean_name
from lyric_corpus._words import word_keys
from lyric_corpus.formats._repeats import MOST_ADDED_CHARACTERS

VERSE = "The kettle hums a quiet tune\nThe spoons are marching to the moon"
CHORUS = "Pour it out and pour it slow\nNever let the teapot go"
SECOND = "The saucers spin along the shelf\nThe sugar keeps it to itself"
PIECES = [
    *VERSE.split("\n"), "\n", "\n", "\n\n", " ", "[", "]", "(", ")", ":", "x2", "(3x)", "Chorus", "[Chorus]",
    "Verse 1", "Repeat ", "&amp;", "lt;", "<br>", "<i>", "Embed", "3 Contributors", " Lyrics", "Ann", "е",
    "ж", "茶", "\xad", "\u0301", "[G]", "You might also like", "1. ", "Written by",
]  # fmt: skip


def lines_of(sheet):
    return [line for line in clean_lyrics(sheet).split("\n") if line]


def sung(*stanzas):
    return "\n".join(stanzas).split("\n")


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    "label",
    ["[Verse 1]", "Verse 2:", "(Verse One)", "[Pre-Chorus: Ann & Bo]", "(Bridge - Ann)", "*Refrain*", "Intro",
     "2nd Verse", "[Guitar solo]", "Spoken:", "[Produced by Ann]", "[Bridge: Ann}", "Verse II"],
)  # fmt: skip
def test_a_label_is_dropped(label, case):
    assert clean_lyrics(f"{case(label)}\n{VERSE}") == VERSE


@pytest.mark.parametrize(
    "line",
    ["Bridge over the duck pond", "Second verse is for the cat", "Repeat it to the radishes", "(Solo)",
     "Chorus girls are sipping tea", "I drive a 4 x 4", "Parked my X5", "Written by the falling rain",
     "You might also like my hat", "And the kettle said:", "Salt & pepper; <3", "1, 2, 3, tea", "{oh yes}",
     "Чай остыл, а сор лежит", "Hello мир", "Hook, line and teapot", "Copyright my heart", "Break"],
)  # fmt: skip
def test_a_sung_line_that_looks_like_debris_stays(line):
    assert clean_lyrics(f"{line}\n{VERSE}\n{line}") == f"{line}\n{VERSE}\n{line}"


def test_words_after_a_label_stay_but_a_singers_name_goes():
    assert lines_of(f"Chorus: {CHORUS}\n\nVerse 2: Ann Lee\n{VERSE}\n\nBo and Cy:\n{SECOND}") == sung(
        CHORUS, VERSE, SECOND
    )


@pytest.mark.parametrize(
    ("mark", "times"),
    [
        ("x2", 2),
        ("(2x)", 2),
        ("[X3]", 3),
        ("(×4)", 4),
        ("(repeat)", 2),
        ("(Repeat 3 times)", 3),
        ("(x99)", 8),
    ],
)
def test_a_mark_repeats_its_line(mark, times):
    assert lines_of(f"Here we go\nStir the pot {mark}\nDone") == [
        "Here we go",
        *["Stir the pot"] * times,
        "Done",
    ]


def test_a_mark_inside_a_line_repeats_what_is_before_it():
    assert lines_of("Stir (x2) and sip\nSip (hey x3)") == ["Stir", "Stir", "and sip", "Sip (hey hey hey)"]


@pytest.mark.parametrize("sheet", [f"{CHORUS}\n(x2)", f"(x2)\n{CHORUS}", f"[Chorus x2]\n{CHORUS}"])
def test_a_mark_on_its_own_line_repeats_the_stanza(sheet):
    assert lines_of(f"{VERSE}\n\n{sheet}\n\n{SECOND}") == sung(VERSE, CHORUS, CHORUS, SECOND)


@pytest.mark.parametrize(
    ("recall", "times"),
    [("[Chorus]", 1), ("Repeat chorus", 1), ("(REFRAIN)", 1), ("[Chorus x2]", 2), ("[Chorus] (2x)", 2),
     ("Chorus twice", 2), ("(Repeat chorus to fade)", 1)],
)  # fmt: skip
def test_a_chorus_is_recalled(recall, times):
    sheet = f"Chorus:\n{CHORUS}\n\n{VERSE}\n{recall}\n\n{SECOND}"
    assert lines_of(sheet) == sung(CHORUS, VERSE, *[CHORUS] * times, SECOND)


def test_a_chorus_that_is_written_out_again_is_not_doubled():
    assert lines_of(f"[Chorus]\n\n{CHORUS}\n\n{VERSE}\n\n[Chorus]\n\n{CHORUS}") == sung(CHORUS, VERSE, CHORUS)


def test_a_count_after_chords_repeats_no_words():
    assert clean_lyrics(f"{VERSE}\n[G] [D] x4") == VERSE


def test_growth_is_bounded():
    sheet = f"[Chorus]\n{CHORUS} (x8)\n\n" + "[Chorus x8]\n" * 2000
    assert MOST_ADDED_CHARACTERS / 2 < len(clean_lyrics(sheet)) < 1.1 * MOST_ADDED_CHARACTERS


@pytest.mark.parametrize(
    "sheet",
    [
        f"12 ContributorsTranslationsDeutschTea Lyrics[Verse 1]\n{VERSE}1.2KEmbed",
        f"1 ContributorTea Lyrics{VERSE}Embed",
        f"2 ContributorsTea LyricsA song about tea.\nIt was… Read More {VERSE}",
        VERSE.replace("\n", "\nSee Ann LiveGet tickets as low as $9You might also like"),
        f"Words and Music by Ann Lee\n{VERSE}\n© 2001 Teapot Tunes\nwww.example.org",
        f"{VERSE}\n******* This Lyrics is NOT for Commercial use *******",
        f"1. {VERSE}",
        VERSE.replace("\n", "<BR />\n").replace("quiet", "<i>qui&#101;t</i>"),
        VERSE.replace("kettle", "kеttlе").replace("The", "Тhe"),
        VERSE.replace(" ", "\xa0 \u200b ").replace("\n", "\r\n"),
    ],
)
def test_debris_is_removed(sheet):
    assert clean_lyrics(sheet) == VERSE


def test_escaped_and_misread_characters_are_mended():
    assert (
        clean_lyrics("Tea &amp;amp; cake, donâ€™t &quot;wait&quot; &nothing;")
        == 'Tea & cake, don’t "wait" &nothing;'
    )


def test_a_translation_does_not_break_up_the_lines():
    english = sung(VERSE, CHORUS)
    for between in ("\n", " "):
        assert lines_of("\n".join(f"{line}{between}茶很好" for line in english)) == english + ["茶很好"] * 4


def test_a_song_in_two_languages_keeps_its_order():
    sheet = f"{VERSE}\n차를 마셔\n차가 좋아\n{CHORUS}"
    assert clean_lyrics(sheet) == sheet


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_cleaning_twice_changes_nothing(text):
    assert clean_lyrics(clean_lyrics(text)) == clean_lyrics(text)
    assert clean_name(clean_name(text)) == clean_name(text)


@pytest.mark.parametrize("piece", ["[", "(x2)", "&amp;", "<a b=", "See ", "a", "茶a", "Chorus ", "\n", "1"])
def test_a_long_run_of_anything_is_cleaned_in_one_go(piece):
    cleaned = clean_lyrics(piece * (50_000 // len(piece)) + " Get tickets Lyrics Embed")
    assert clean_lyrics(cleaned) == cleaned


@pytest.mark.skipif(not CORPUS.exists(), reason="needs the evaluation corpus in ../shared")
def test_real_lyrics_lose_next_to_nothing():
    lyrics = [song["lyrics"] for song in corpus_rows()[::10]]
    vocabularies = [(set(word_keys(text)), set(word_keys(clean_lyrics(text)))) for text in lyrics]
    lost = sum(len(before - after) for before, after in vocabularies)
    assert lost < 0.005 * sum(len(before) for before, _ in vocabularies)


@pytest.mark.parametrize(
    "page",
    [
        "7 ContributorsTranslationsDeutsch\nTea Lyrics\n{}\n12\nEmbed",
        "7 Contributors\nTranslations\nTea Lyrics\nA note on the song\nRead More\n[Verse 1]\n{}",
        "7 ContributorsTea Lyrics“Tea” is the first song on the album.[Verse 1]\n{}",
        "[Verse 1: Ann &\nBo]\n{}\nSubtitles by the Amara.org community",
        "Paroles de la chanson Tea par Ann\n{}\n* This Lyrics is NOT for Commercial use *\n(1400000000001)",
    ],
)
def test_furniture_on_several_lines_is_dropped(page):
    assert clean_lyrics(page.format(VERSE)) == VERSE
