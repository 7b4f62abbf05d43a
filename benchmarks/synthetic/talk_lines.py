"""Things that people say at a table, and none of them to the judge."""

import re
from collections.abc import Iterator

import numpy as np

# Each is close to an order, in its words or in its sound.
NEAR_MISSES = (
    "The judge said yes.",
    "Don't judge me.",
    "I think the word is too hard.",
    "What's the trigger word?",
    "The word is out that they're moving.",
    "Judge for yourself.",
    "George, pass the salt.",
    "Josh, wait for me.",
    "Judy, no, not that one.",
    "George, yes, of course.",
    "Josh, no.",
    "George, wait.",
    "Judy, go on.",
    "Just wait.",
    "Just go on.",
    "Just roll the dice.",
    "Just one.",
    "Touch wood.",
    "Fudge, yes please.",
    "Jack, stop.",
    "John, it was Kate.",
    "Jess, your turn.",
    "Did the judge say no?",
    "You be the judge, yes or no?",
    "Who am I to judge?",
    "It is not for me to judge, no.",
    "Ask the judge, David.",
    "Judge Judy was on again last night.",
    "Judges wear wigs over there.",
    "Judging by her face, yes.",
    "Judge not, as my grandmother used to say.",
    "Judge a cake by its middle.",
    "My word, that was loud.",
    "My word is as good as yours.",
    "The word is that he got the job.",
    "The word is spreading fast.",
    "The word was easy last time.",
    "The world is small.",
    "The bird is back.",
    "The work is done.",
    "The wood is wet.",
    "The weather is lovely.",
    "The third is mine.",
    "My work is boring.",
    "The worst is over.",
    "Is the trigger word supposed to be a noun?",
    "I forgot what the trigger word is.",
    "Does anybody know what the word is?",
    "The trigger word is too hard.",
    "The trigger word is supposed to be in the song.",
    "The trigger word has to be sung.",
    "That trigger word was mean.",
    "He said the word is banana, but I doubt it.",
    "Whatever the word is, she will know a song.",
    "You have to say judge and then yes.",
    "If the judge says pause, we pause.",
    "Yes.",
    "No, no, no.",
    "Challenge accepted.",
    "Can you undo this knot?",
    "Seven.",
    "Pass it over here.",
    "I gave my word, yes, and I kept it.",
    "The bigger one is mine.",
    "Spell it out for me.",
    "Word for word, yes.",
)
LAUGHS = ("Ha ha ha ha!", "Hee hee hee!", "Ho ho ho, oh dear.", "Ah ha ha ha ha!", "Heh heh.", "Oh, ha ha!")

_PARTS = {
    "who": "my sister|George|Josh|Judy|the neighbour|your uncle|Kate|our teacher|the plumber|"
    "Omar|her boss|grandma",
    "did": "painted|borrowed|lost|sold|mended|hid|dropped|ordered|forgot|found|measured|wrapped",
    "thing": "the ladder|a blue teapot|my bicycle|the spare keys|that old radio|two lemon cakes|"
    "the garden hose|a box of candles|the train tickets|his guitar|the picnic rug|a jar of olives",
    "when": "last week|on Sunday|before breakfast|after the wedding|in the spring|yesterday|during the storm|"
    "at the weekend|this morning|years ago",
    "how": "strict|fair|slow|generous|fussy|clever|sleepy|odd|patient|confused",
}
_PATTERNS = (
    "I heard that {who} {did} {thing} {when}.",
    "Do you know why {who} {did} {thing}?",
    "Well, {who} thinks the judge is too {how} for this game.",
    "I would never judge {who} for being {how}.",
    "So {who} said yes and then {did} {thing}.",
    "Nobody said a word when {who} {did} {thing}.",
    "The judge said yes to {who} {when}.",
    "I think the word is hard for {who} to sing.",
    "It was {when}, yes, that {who} {did} {thing}.",
    "Apparently the word is that {who} {did} {thing}.",
    "They asked {who} to judge the baking {when}.",
    "Honestly, {who} was so {how} {when}.",
    "Could you put {thing} back where {who} left it?",
    "What was the trigger word that {who} picked {when}?",
    "We had to wait because {who} {did} {thing}.",
    "Take my word for it, {who} is very {how}.",
)


def small_talk(rng: np.random.Generator) -> Iterator[str]:
    """Sentences without end, and no two the same."""
    said = set()
    while True:
        pattern = _PATTERNS[rng.integers(len(_PATTERNS))]
        sentence = re.sub(r"\{(\w+)\}", lambda slot: str(rng.choice(_PARTS[slot[1]].split("|"))), pattern)
        if sentence not in said:
            said.add(sentence)
            yield sentence
