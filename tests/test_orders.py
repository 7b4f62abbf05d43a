"""What is said to the judge: first the grammar alone, then real Whisper."""

from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.audio._chunks import SAMPLE_RATE, join
from judge.audio._clip import read_clip
from judge.audio._takes import Take
from judge.hearing._clauses import Break, Token, break_of, tokens_of
from judge.hearing._grammar import read
from judge.hearing._manner import Probe
from judge.hearing._order_ear import OrderEar
from judge.hearing._orders import Menu
from judge.hearing._whisper import Whisper
from judge.ruling._trigger import TriggerWord
from tests import players
from tests.sounds import path_of

MENU = Menu(("Ann", "Bob", "Carol"))


def understood(text, names=("Bo", "Mary Jane", "Zoë", "Саша", "The Reds"), **situation):
    """What the grammar would pass on without a second hearing of the address."""
    readings = read(tokens_of(text), Menu(tuple(names)), **situation)
    return [
        (each.kind, each.text) for each in readings if each.address_likeness == 1 and each.kind != "other"
    ]


@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("The trigger word is Moon.", "moon"),
        ("Trigger word: moon", "moon"),
        ("My word is moon", "moon"),
        ("The next word is moon", "moon"),
        ("OK, so the trigger word is... um, moon", "moon"),
        ("The word is, like, moon", "moon"),
        ("The word is like", "like"),
        ("Judge, the word is moon", "moon"),
        ("Judge, I said moon", "moon"),
        ("No, the word is moon", "moon"),
        ("The word is moon, moon", "moon"),
        ("The word is moon, not noon", "moon"),
        ("The trigger word is, the trigger word is moon", "moon"),
        ("Give me a moment. The word is moon. Good luck", "moon"),
        ("The trigger word is moon, off you go", "moon"),
        ("The trigger word is yes", "yes"),
        ("The trigger word is judge", "judge"),
        ("The trigger word is you", "you"),
        ("The trigger word is sun shine", "sunshine"),
        ("The trigger word is merry-go-round", "merry-go-round"),
        ("The word is L O V E", "love"),
        ("The word is el, oh, vee, ee", "love"),
        ("The word is M, double O, N", "moon"),
        ("The word is L-O-F-E", "love"),
        ("Judge, spell L-O-V-E", "love"),
        ("The trigger word is glove, L-O-V-E", "love"),
    ],
)
def test_ways_to_give_the_word(said, word):
    assert understood(said) == [("word", word)]


@pytest.mark.parametrize(
    ("said", "kind", "text"),
    [
        ("The trigger word is ice cream", "phrase", "ice cream"),
        ("The trigger word is", "unfinished", ""),
        ("The trigger word is, um", "unfinished", ""),
        ("Judge", "unfinished", ""),
        ("Judge, yes", "command", "yes"),
        ("Judge yes, yes", "command", "yes"),
        ("Hey judge, it counts", "command", "yes"),
        ("Judge, it doesn't count", "command", "no"),
        ("OK judge, take that back please", "command", "undo"),
        ("Judge, undo that", "command", "undo"),
        ("Judge, we play", "command", "replay"),
        ("Judge and do", "command", "undo"),
        ("Judge, count down", "command", "countdown"),
        ("Judge, can you roll the dice", "command", "roll"),
        ("That was rubbish. Judge, challenge. Honestly", "command", "challenge"),
        ("Judge, Beau", "name", "Bo"),
        ("Judge, it was Zoe", "name", "Zoë"),
        ("Judge, Mary sang it", "name", "Mary Jane"),
        ("Judge, Reds", "name", "The Reds"),
        ("Judge, player four", "name", "Саша"),
        ("Judge, seven", "total", "7"),
        ("Judge, I rolled an 8", "total", "8"),
        ("Judge, twenty-one", "total", "21"),
        ("Judge, banana", "unclear", "banana"),
    ],
)
def test_other_orders(said, kind, text):
    assert understood(said) == [(kind, text)]


@pytest.mark.parametrize(
    "said",
    [
        "The judge said yes",
        "Don't judge me",
        "Ask the judge, Bo",
        "You be the judge, yes",
        "Judge for yourself",
        "Judge Judy was on again last night",
        "Judge, no one knows that song at all",
        "George, pass",
        "I think the word is hard",
        "What's the trigger word?",
        "I forgot what the trigger word is",
        "The trigger word is too hard",
        "The trigger word has to be sung",
        "The word is out that they're moving",
        "The word is out, they're moving",
        "My word is my bond",
        "Yes",
        "Bo",
        "L-O-V-E",
    ],
)
def test_table_talk_is_no_order(said):
    assert understood(said) == []


def test_bare_letters_count_only_as_a_correction():
    for said in ("L-O-V-E", "No, it's L, O, V, E", "Glove, L-O-V-E"):
        assert understood(said, correcting=True) == [("word", "love")]
    for said in ("Oh, I see", "I, I, I", "It was on T-V", "Love", "Yes and N.R.O.D. Pot"):
        assert understood(said, correcting=True) == []


def test_a_bare_name_counts_only_when_it_is_all_that_is_said():
    assert understood("That was Bo", asking_who=True) == [("name", "Bo")]
    assert understood("Judge, undo", asking_who=True) == [("command", "undo")]
    assert understood("Bo has the crisps", asking_who=True) == []
    assert [each.text for each in read(tokens_of("George Omar"), Menu(("Omar",)), asking_who=True)] == [
        "Omar"
    ]


def test_a_garbled_lead_in_is_heard_again_while_the_judge_asks_who_sang():
    first, *_ = read(tokens_of("The Trader word is C"), Menu(("Ann", "David")), asking_who=True)
    assert (first.kind, first.text) == ("word", "c")


def test_a_name_in_another_script_matches_nothing():
    assert understood("Judge, car", names=["Сара", "李"]) != [("name", "Сара")]
    assert understood("Kappa", names=["Сара", "李"], asking_who=True) == []


def test_a_misheard_lead_in_is_kept_for_a_second_hearing():
    (reading,) = read(tokens_of("The Trader Ward is tears"), Menu())
    assert (reading.text, " ".join(reading.address)) == ("tears", "the trigger word is")
    assert reading.address_likeness < 1
    reading = read(tokens_of("Where did this tears"), Menu())[0]
    assert (reading.text, " ".join(reading.address)) == ("tears", "the word is")
    assert reading.address_likeness < 1


@pytest.mark.parametrize("said", ["He said the word is banana", "What was the trigger word at my sister"])
def test_a_lead_in_in_mid_sentence_is_not_taken_for_a_misheard_one(said):
    assert not [each for each in read(tokens_of(said), Menu()) if each.is_announcement]


def test_a_pause_ends_the_word_where_whisper_wrote_no_stop():
    tokens = tokens_of("my word is moon good luck")
    assert not [each for each in read(tokens, Menu()) if each.kind == "word"]
    tokens[4] = Token("good", break_of(" ", pause_s=0.4))
    assert [(each.kind, each.text) for each in read(tokens, Menu())] == [("word", "moon")]


PIECES = "judge|the trigger word is|my word is|um|like|l|o|double|spell|yes|2|it was|bo|so|please|李|i said"


@given(
    st.lists(st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(Break)), max_size=7), st.booleans()
)
def test_any_words_give_orders_in_order_and_usable_triggers(pieces, expecting):
    tokens = [
        Token(key, Break.NONE if place else before)
        for piece, before in pieces
        for place, key in enumerate(piece.split())
    ]
    readings = read(tokens, Menu(("Bo",)), asking_who=expecting, correcting=expecting)
    assert [each.start for each in readings] == sorted(each.start for each in readings)
    for reading in readings:
        assert reading.start < reading.body.stop <= len(tokens)
        if reading.kind == "word":
            assert TriggerWord.parse(reading.text).text == reading.text.lower()


@pytest.fixture(scope="module")
def base():
    return Whisper("base")


@pytest.fixture
def ear(base):
    return OrderEar(base, Probe.for_model("base"))


def said(slug, at_s=0.0):
    return Take(round(at_s * SAMPLE_RATE), players.said(slug))


def heard(ear, take, **situation):
    return [(order.kind, order.text) for order in ear.hear(take, MENU, **situation)]


@pytest.mark.parametrize(
    ("slug", "orders"),
    [
        ("word_pancake", [("word", "pancake")]),
        ("word_whale", [("word", "whale")]),  # "while" is far commoner in songs
        ("judge_ann", [("name", "Ann")]),  # Whisper writes "and"
        ("phrase", [("phrase", "ice cream")]),
        ("spelled", [("word", "love")]),
        ("judge_undo", [("command", "undo")]),
        ("judge_carol", [("name", "Carol")]),
        ("judge_seven", [("total", "7")]),
        ("talk_judge", []),
        ("talk_word", []),
        ("talk_george", []),
    ],
)
def test_the_smaller_model_is_enough_for_clear_speech(ear, slug, orders):
    assert heard(ear, said(slug)) == orders


def test_the_larger_model_hears_only_what_is_said_to_the_judge(ear, monkeypatch):
    ear.larger = Whisper("small")
    encode, calls = ear.larger.encode_briefly, []
    monkeypatch.setattr(ear.larger, "encode_briefly", lambda samples: calls.append(1) or encode(samples))
    assert heard(ear, said("talk_judge")) == []
    assert not calls
    assert heard(ear, said("word_tigers")) == [("word", "tigers")]
    assert calls


def test_the_clock_starts_where_the_word_ends_though_singing_follows(ear):
    word = said("word_moon").samples  # 0.2 s of quiet before it, and 0.3 s after
    (order,) = ear.hear(Take(SAMPLE_RATE, join([word, read_clip(path_of("five_words"))])), MENU)
    assert order.text == "moon"
    assert order.start / SAMPLE_RATE == pytest.approx(1.2, abs=0.2)
    assert (order.end - len(word)) / SAMPLE_RATE == pytest.approx(0.7, abs=0.2)


def test_a_sung_lead_in_is_a_lyric(ear, base):
    take = said("sung_word")
    assert heard(ear, take) == []
    assert [word.key for word in base.transcribe(base.encode(take.samples))][:3] == ["the", "word", "is"]


def test_the_next_take_finishes_a_lead_in(ear):
    assert heard(ear, said("lead_in", at_s=10)) == []
    began = ear.pending_since
    assert began / SAMPLE_RATE == pytest.approx(10.2, abs=0.2)
    rest = said("bare_water", at_s=13.5)
    (order,) = ear.hear(rest, MENU)
    assert (order.text, order.start, ear.pending_since) == ("water", began, None)
    assert (rest.end - order.end) / SAMPLE_RATE == pytest.approx(0.3, abs=0.2)


def test_a_bare_judge_waits_only_a_moment(ear):
    ear.hear(said("bare_judge"), MENU)
    ear.settle(SAMPLE_RATE)
    assert ear.pending_since is not None
    ear.settle(3 * SAMPLE_RATE)
    assert ear.pending_since is None
    assert heard(ear, said("bare_carol", at_s=3)) == []
    assert heard(ear, said("bare_carol", at_s=6), asking_who=True) == [("name", "Carol")]


def test_whisper_does_not_hear_the_same_take_twice(base, monkeypatch):
    samples = said("judge_yes").samples
    words = base.transcribe(base.encode(samples))
    base.encode_briefly(samples[:SAMPLE_RATE])
    monkeypatch.setattr(base, "_engine", engine := Mock(wraps=base._engine))
    assert base.transcribe(base.encode(samples.copy())) == words
    assert not engine.method_calls
    base.encode(np.flip(samples))
    engine.encode.assert_called_once()


def test_the_reference_engine_hears_the_same(openai):
    ear = OrderEar(Whisper("base", "openai"), Probe.for_model("base"))
    assert heard(ear, said("word_pancake")) == [("word", "pancake")]
    assert heard(ear, said("judge_undo")) == [("command", "undo")]
