"""The ways of saying each thing to the judge."""

from itertools import product

from judge.hearing._orders import Command

Phrase = tuple[str, ...]


def _phrases(*parts: str) -> tuple[Phrase, ...]:
    """Every way to take one choice from each part. Bars divide the choices, and a choice may be empty."""
    return tuple(tuple(" ".join(choice).split()) for choice in product(*(part.split("|") for part in parts)))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WAKE_WORD = "judge"
HESITATIONS = _words("um umm uh uhh uhm er erm ehm ahem hm hmm mm mmm")
# These may come before a lead-in or the wake word without making it the middle of a sentence.
OPENERS = HESITATIONS | _words(
    "ok okay so hey hi oh ah well right alright all and now then no nope sorry wait actually yeah yes please "
    "everyone everybody guys"
)
# These may come between a lead-in and its word. Alone, they are the word.
STALLS = _phrases("like|well|oh|ah|okay|ok|let's see|let me see|let me think|let's say|going to be|gonna be")
COURTESIES = _phrases("please|thanks|thank you|now")
REQUESTS = _phrases("please|can you|could you|can we|let's|i said|i say|we say")

_WHOSE = "the|my|our|your"
_IS = "is|will be|is going to be|is gonna be|for this round is|this round is|this time is"
# Nobody says these by chance, so they may be roughly heard.
PLAIN_LEAD_INS = (
    *_phrases(f"{_WHOSE}|", "|next|new", "trigger word", f"{_IS}|"),
    *_phrases(f"{_WHOSE}|", "trigger word's"),
)
# These also begin ordinary sentences, so just one word may follow.
CASUAL_LEAD_INS = (
    *_phrases(_WHOSE, "|next|new", "word", _IS),
    *_phrases("next|new", "word is"),
    *_phrases("the|my", "word's|trigger is"),
    *_phrases("i choose|i pick", "the word"),
)
LEAD_INS_AFTER_WAKE = _phrases("i said|i meant|word is|new word|change the word to|change it to|make it")
SPELLING_LEAD_INS = _phrases("spell|spell it|spelled|spelt|it's spelled|it's spelt|that's|it's")
# What a misheard lead-in is compared with, the commonest first.
USUAL_LEAD_INS = _phrases(
    "the trigger word is|my trigger word is|trigger word is|the next trigger word is|"
    "the word is|my word is|the next word is"
)
SHORT_LEAD_IN = ("the", "word", "is")
# Where one of these is heard, a lead-in begins there or not at all: "he said the word is" is no garbled one.
LEAD_IN_BEGINNINGS = _phrases(_WHOSE, "trigger|word")
# After a lead-in, several words that begin with one of these are a remark, and no trigger phrase.
REMARK_OPENERS = _words(
    "too so very really way pretty quite not never always just still a an the what whatever that this "
    "on in up supposed meant going gonna being hard easy harder easier much kind sort also only already "
    "hang hold wait let let's give no again was has had should can must isn't doesn't for of to at"
)

# The first of each is its usual form.
COMMANDS: dict[Command, tuple[Phrase, ...]] = {
    "yes": _phrases("yes|yeah|yep|yup|correct|it counts|that counts|it does|it does count|count it|accept"),
    "no": _phrases("no|nope|nah|no way|it doesn't count|that doesn't count|it does not count|reject"),
    "challenge": _phrases("challenge|i challenge|we challenge|objection|i object"),
    "undo": _phrases("undo|take that back|take it back|go back"),
    "redo": _phrases("redo|put it back|put that back"),
    "pause": _phrases("pause|wait|hold on|hang on|stop|time out|wait a minute|wait a second"),
    "resume": _phrases("resume|continue|go on|carry on|keep going|unpause|play on|go ahead"),
    "countdown": _phrases("countdown|count down|start the countdown|start a countdown|start the clock"),
    "pass": _phrases("pass|i pass|we pass|skip|i give up|we give up|give up"),
    "card": (*_phrases("card"), *_phrases("|i", "play|use", "my|our|a|the", "card")),
    "replay": (*_phrases("replay|play it back|play that back"), *_phrases("play|hear", "it|that", "again")),
    "roll": _phrases("roll|roll the dice|roll dice|roll for me|roll for us|throw the dice"),
    "go": _phrases("go|start|spin|ready|spin it|spin the timer|start the timer|spin the top|let's go|you go"),
}
OBJECTS = _phrases("that|it|this|the game|my turn")  # "undo that"

BEFORE_NAME = _phrases("|it was|that was|it's|that's|it is")
AFTER_NAME = _phrases("|sang|sang it|sang that|did|did it|got it|was first")
BEFORE_PLACE = _phrases("player|team|side|player number|team number")
BEFORE_TOTAL = (
    *_phrases("|a|an|the total is|total"),
    *_phrases("i rolled|we rolled|rolled|i got|it's", "|a|an"),
)
# After "judge", these make it a verb or a title.
NEVER_AN_ORDER = _words("said says is was not")
NOT_ADDRESSING = NEVER_AN_ORDER | _words(
    "for me by a an the him her them us it that this you your my each and"
)


def without_courtesy(keys: Phrase) -> Phrase:
    for courtesy in COURTESIES:
        if len(keys) > len(courtesy) and keys[-len(courtesy) :] == courtesy:
            return keys[: -len(courtesy)]
    return keys
