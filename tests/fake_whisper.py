"""A few songs, and the evidence that Whisper would give of them if they were sung."""

from judge.hearing._candidates import candidate, passages
from judge.hearing._whisper import TimedWord
from judge.ruling._evidence import Evidence, Manner
from lyric_corpus import Song
from lyric_corpus._words import split_words, word_keys

KITE = """My kite has caught the morning sun above the harbour wall
I'm lovin' every gust of wind, I hope it doesn't fall
We loved the sunshine on the pier with 2 balloons in tow
Oh la la la, the seagulls ride the merry-go-round below"""
TEAPOT = (
    "The teapot dances on the shelf when everyone is sleeping\nAnd nobody can find the biscuits it is keeping"
)
PARADE = "Bang the saucepan down the street and wake the sleepy mayor\nNobody can find the biscuits anywhere"
SONGS = [
    Song("Harbour Kite", "The Gulls", KITE),
    Song("Harbour Kite (Live)", "The Terns", KITE + "\nThank you, you have all been splendid"),
    Song("Kitchen Song", "The Spoons", TEAPOT),
    Song("Kitchen Song", "The Forks", PARADE),
]
SUNG, SPOKEN, HUMMED, NOISE = (Manner(*(0.97 if n == kind else 0.01 for n in range(4))) for kind in range(4))
OPENING = "my kite has caught the morning sun above the harbour wall"


def hear(book, text, *, manner=SUNG, onset_s=2.0, really=None, faint=()):
    """What a Whisper would report that wrote `text`, and finds likely only the words `really` sung."""
    likely = word_keys(really or text)

    def timed(words):
        return [
            TimedWord(key, " ", key, range(0), -0.1 if key in likely else -12.0) for key in word_keys(words)
        ]

    words = timed(text)
    passage = next(passages(book, word_keys(text), range(len(words))))
    candidates = tuple(
        candidate(each, words, [], timed, lambda word: word.key in faint) for each in passage.alignments
    )
    return Evidence(manner, onset_s, text, tuple(split_words(text)), candidates, not len(book))


def outcome(ruling):
    return ruling.ruling, ruling.reason
