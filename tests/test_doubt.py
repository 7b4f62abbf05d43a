"""Lyrics that were half heard, confidence, and the three judges. Whisper is faked, as for the rules."""

from dataclasses import replace

import pytest

from judge import InputError
from judge.ruling._evidence import Manner
from judge.table._terms import Terms
from tests.fake_whisper import OPENING, hear, outcome

JUDGES = ("lenient", "normal", "strict")
MISHEARD = "my coat as got them warning sun"  # for "my kite has caught the morning sun"


@pytest.fixture
def rule(book):
    return lambda evidence, word, judge="normal": Terms.parse(book, word, 15, (), judge).rule(evidence)


def with_words(evidence, only=None, **changes):
    def changed(candidate):
        words = (
            replace(each, **changes) if only in (None, each.word.key) else each for each in candidate.words
        )
        return replace(candidate, words=tuple(words))

    return replace(evidence, candidates=tuple(map(changed, evidence.candidates)))


def test_a_misheard_song_is_known_if_the_sound_lifts_its_words(book, rule):
    misheard = with_words(hear(book, MISHEARD), log_probability=-2.8)
    assert outcome(rule(misheard, "sun")) == ("ask", "unknown_song")
    assert outcome(rule(with_words(misheard, lift=4.0), "sun")) == ("accept", "ok")


def test_one_rare_word_does_not_make_a_song_known(book, rule):
    misheard = with_words(hear(book, MISHEARD), log_probability=-2.8, lift=1.0)
    assert outcome(rule(with_words(misheard, "sun", lift=30.0), "sun")) == ("ask", "unknown_song")


def test_words_that_whisper_finds_as_likely_in_silence_are_no_song(book, rule):
    assert outcome(rule(with_words(hear(book, OPENING), lift=0.5), "sun")) == ("ask", "unknown_song")


@pytest.mark.parametrize(("gain", "verdict"), [(None, "ask"), (2.0, "ask"), (8.0, "accept")])
def test_an_unclear_trigger_counts_if_the_lyric_fits_far_better_with_it(book, rule, gain, verdict):
    unclear = hear(book, OPENING.replace("morning", "mulling"))
    assert rule(with_words(unclear, "morning", gain=gain), "morning").ruling == verdict


def test_a_no_that_rests_on_garbled_words_becomes_a_question(book, rule):
    clear = hear(book, "somebody left their boots outside")
    garbled = replace(hear(book, "somebody left their boots"), log_probability=-2.0)
    assert outcome(rule(clear, "pier")) == ("reject", "no_trigger")
    assert outcome(rule(replace(garbled, log_probability=0.0), "boots")) == ("reject", "too_few_words")
    assert outcome(rule(garbled, "boots")) == ("ask", "unsure")


def test_confidence_falls_as_the_singing_gets_more_like_talk(book, rule):
    rulings = [rule(hear(book, OPENING, manner=Manner(sung, 1 - sung, 0, 0)), "sun") for sung in (0.9, 0.32)]
    assert [each.ruling for each in rulings] == ["accept", "accept"]
    assert 1 > rulings[0].confidence > rulings[1].confidence > 0.5
    assert rulings[0].to_dict()["confidence"] == round(rulings[0].confidence, 3)


def test_the_clock_is_no_matter_of_confidence(book, rule):
    assert rule(hear(book, OPENING, onset_s=20), "sun").confidence is None


@pytest.mark.parametrize(
    ("text", "sung", "word", "verdicts"),
    [
        (OPENING, 0.97, "sun", ["accept", "accept", "accept"]),
        (OPENING, 0.25, "sun", ["accept", "ask", "ask"]),
        (OPENING.replace("has", "just"), 0.97, "my", ["accept", "accept", "ask"]),
        (OPENING, 0.97, "teapot", ["reject", "reject", "reject"]),
        (OPENING, 0.01, "sun", ["reject", "reject", "reject"]),
    ],
)
def test_the_judges_differ_only_in_doubt(book, rule, text, sung, word, verdicts):
    evidence = hear(book, text, manner=Manner(sung, 1 - sung, 0, 0))
    assert [rule(evidence, word, judge).ruling for judge in JUDGES] == verdicts


def test_there_is_no_other_judge(book):
    with pytest.raises(InputError, match="lenient, normal, strict"):
        Terms.parse(book, "sun", 15, (), "harsh")
