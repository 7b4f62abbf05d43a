"""The ruling, house rule by house rule. Whisper is faked; the songbook and the alignment are real."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge import InputError
from judge.ruling._evidence import Manner
from judge.ruling._trigger import TriggerWord
from judge.table._terms import Terms
from lyric_corpus import Songbook
from tests.fake_whisper import HUMMED, NOISE, OPENING, SONGS, SPOKEN, SUNG, hear, outcome


@pytest.fixture(scope="module")
def rule(book):
    def rule(text, word, *, used=(), **sound):
        return Terms.parse(book, word, 15, used).rule(hear(book, text, **sound))

    return rule


@pytest.mark.parametrize("phrase", ["morning sun", "", "  ", "sun/moon", "sun,moon", "?!", "a" * 51])
def test_1_the_trigger_is_one_word(phrase):
    with pytest.raises(InputError, match="one word"):
        TriggerWord.parse(phrase)


def test_1_a_hyphenated_word_is_one(rule):
    assert outcome(rule("the seagulls ride the merry go round", "merry-go-round")) == ("accept", "ok")
    assert outcome(rule("seagulls ride the merry go round", "merry-go-round")) == ("reject", "too_few_words")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (OPENING, "son"),
        (OPENING, " Sun! "),
        (OPENING, "harbor"),
        ("I'm lovin' every gust of wind", "loving"),
        ("I'm loving every gust of wind", "lovin’"),
        ("on the pier with two balloons in tow", "two"),
        ("on the pier with two balloons in tow", "2"),
    ],
)
def test_2_whatever_sounds_the_same_counts(rule, text, word):
    assert outcome(rule(text, word)) == ("accept", "ok")


@pytest.mark.parametrize(("word", "sung"), [("love", "loved"), ("sun", "sunshine")])
def test_2_another_form_does_not_count_and_the_ruling_says_what_was_sung(rule, word, sung):
    ruling = rule("we loved the sunshine on the pier", word)
    assert outcome(ruling) == ("reject", "no_trigger")
    assert f"You sang “{sung}”" in ruling.explanation


@pytest.mark.parametrize(
    ("text", "word", "five"),
    [
        ("kite has caught the morning", "kite", "kite has caught the morning"),
        ("harbour wall I'm lovin' every", "wall", "harbour wall\nI'm lovin' every"),
        ("oh la la la the", "oh", "Oh la la la, the"),
        ("my kite has caught the morning sun beside the garden wall", "kite", "My kite has caught the"),
    ],
)
def test_3_five_consecutive_words_with_the_trigger(rule, text, word, five):
    lyric = rule(text, word).lyric
    assert lyric.text[slice(*lyric.five_words)] == five
    assert lyric.text[slice(*lyric.trigger)].lower() == word


@pytest.mark.parametrize("text", ["my kite has caught", "hope it doesn't fall"])
def test_3_four_words_are_too_few_and_a_contraction_is_one(rule, text):
    assert outcome(rule(text, text.split()[1])) == ("reject", "too_few_words")


def test_3_a_word_that_whisper_only_imagined_is_not_the_fifth(rule):
    assert rule("my kite has caught the", "kite").ruling == "accept"
    assert rule("my kite has caught the", "kite", faint=["the"]).ruling != "accept"


def test_3_the_trigger_must_be_in_the_part_that_was_sung(rule):
    assert outcome(rule("my kite has caught the morning", "sun")) == ("reject", "no_trigger")


def test_3_one_wrong_word_is_forgiven_when_the_song_is_certain(rule):
    assert rule("my kite just caught the morning sun above the harbour wall", "kite").ruling == "accept"
    assert rule("my kite just caught the", "kite").ruling == "ask"


def test_3_a_wrong_trigger_is_never_forgiven(rule):
    assert rule("my kite has caught the morning breeze above the harbour wall", "sun").ruling != "accept"


def test_3_a_trigger_that_was_sung_but_miswritten_counts(rule):
    miswritten = "my kite has caught the morning song above the harbour wall"
    assert rule(miswritten, "sun", really=OPENING).ruling == "accept"


def test_4_the_player_must_try_to_sing(rule):
    assert outcome(rule(OPENING, "sun", manner=SPOKEN)) == ("reject", "not_sung")
    assert "humming" in rule("", "sun", manner=HUMMED).explanation
    assert outcome(rule("thank you", "sun", manner=NOISE)) == ("reject", "no_voice")


def test_4_a_borderline_take_is_a_question(rule):
    assert outcome(rule(OPENING, "sun", manner=Manner(0.25, 0.75, 0, 0))) == ("ask", "unsure")


def test_5_a_song_is_used_up(rule):
    assert outcome(rule(OPENING, "sun", used=["harbour kite"])) == ("reject", "song_used")
    assert outcome(rule(OPENING, "sun", used=["Kitchen Song"])) == ("accept", "ok")


def test_6_covers_and_live_versions_are_one_song(rule):
    assert outcome(rule(OPENING, "sun")) == ("accept", "ok")
    assert outcome(rule(OPENING, "sun", used=["Harbour Kite (Live)"])) == ("reject", "song_used")
    assert outcome(rule("thank you you have all been splendid", "splendid", used=SONGS[:1]))[1] == "song_used"


def test_6_different_songs_with_one_title_are_not(rule):
    used = ["The Spoons - Kitchen Song"]
    assert rule("bang the saucepan down the street", "street", used=used).song.artist == "The Forks"
    assert rule("bang the saucepan down the street", "street", used=used).ruling == "accept"
    assert rule("the teapot dances on the shelf", "shelf", used=used).reason == "song_used"


def test_6_words_of_a_used_and_an_unused_song_make_the_judge_ask_which(rule):
    ruling = rule("nobody can find the biscuits", "find", used=["The Spoons - Kitchen Song"])
    assert outcome(ruling) == ("ask", "unsure")
    assert "The Spoons (already sung)" in ruling.explanation
    assert "The Forks" in ruling.explanation


def test_7_a_song_that_the_songbook_lacks_is_a_question_that_stands_by_default(rule):
    ruling = rule("purple llamas juggle jelly under the sun", "sun")
    assert (*outcome(ruling), ruling.default, ruling.song) == ("ask", "unknown_song", "accept", None)


def test_7_any_other_default_is_what_the_evidence_makes_likelier(rule):
    assert rule(OPENING, "sun", manner=Manner(0.28, 0.72, 0, 0)).default == "accept"
    assert rule(OPENING, "sun", manner=Manner(0.065, 0.935, 0, 0)).default == "reject"


def test_8_singing_must_begin_within_the_15_seconds(rule):
    assert outcome(rule(OPENING, "sun", onset_s=14.98)) == ("accept", "ok")
    assert outcome(rule(OPENING, "sun", onset_s=15.0)) == ("reject", "late")


def test_half_a_line_from_a_known_song_does_not_make_an_unknown_one_known(rule):
    ruling = rule("purple llamas juggle jelly while my kite has caught the", "kite")
    assert outcome(ruling) == ("ask", "unknown_song")


def test_in_an_unknown_song_a_near_miss_is_asked_about_and_a_plain_miss_is_not(rule):
    assert rule("purple llamas juggle jelly in the son of rain", "sung").ruling == "ask"
    assert rule("purple llamas juggle jelly in the rain", "biscuit").reason == "no_trigger"


def test_an_empty_songbook_asks_and_says_how_to_add_songs():
    with Songbook() as empty:
        ruling = Terms.parse(empty, "sun", 15, ()).rule(hear(empty, OPENING))
    assert outcome(ruling) == ("ask", "unknown_song")
    assert "judge songs add" in ruling.explanation


def test_the_reason_is_the_first_rule_broken(book):
    terms = Terms.parse(book, "teapot", 15, ["Harbour Kite"])
    evidence = hear(book, "my kite has", manner=SPOKEN, onset_s=16)
    assert terms.rule(evidence).reason == "late"
    assert terms.rule(replace(evidence, onset_s=1)).reason == "not_sung"
    assert terms.rule(replace(evidence, onset_s=1, manner=SUNG)).reason == "too_few_words"
    assert terms.rule(hear(book, OPENING)).reason == "no_trigger"


@given(st.integers(0, 10), st.integers(1, 11), st.sampled_from(["kite", "morning", "above", "wall", "gust"]))
def test_a_stretch_of_a_lyric_counts_just_when_it_has_five_words_and_the_trigger(rule, start, count, word):
    words = OPENING.split()[start : start + count]
    assert (rule(" ".join(words), word).ruling == "accept") == (len(words) >= 5 and word in words)


@given(st.text(max_size=60))
def test_no_transcript_is_accepted_without_the_trigger(rule, text):
    assert rule(text, "harbour").ruling != "accept"


@pytest.mark.parametrize("deadline", [-1, float("nan"), float("inf")])
def test_a_deadline_must_be_a_time(book, deadline):
    with pytest.raises(InputError, match="deadline"):
        Terms.parse(book, "sun", deadline, ())


def test_a_taught_line_counts_and_is_one_song_with_its_title(tmp_path):
    line = "a second verse about the kite that only granny knows"
    with Songbook(tmp_path / "songbook.sqlite") as book:
        book.add(SONGS)

        def reason(text, used=()):
            return Terms.parse(book, "kite", 15, used).rule(hear(book, text)).reason

        assert reason(line) == "unknown_song"
        taught = book.teach(line, "harbour kite")
        assert reason(line) == reason(line, SONGS[2:]) == "ok"
        assert reason(line, SONGS[:1]) == reason(OPENING, [taught]) == "song_used"
