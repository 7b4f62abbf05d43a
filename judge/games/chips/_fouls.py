"""What a clue-giver may say in each category."""

from dataclasses import replace

from judge.games.chips._said import WITH_CLUES, Said
from judge.games.chips._turn import Attempt, Turn
from judge.ruling._ruling import Ruling

MOST_WORDS = 7

_FAIR = Ruling(ruling="accept", reason="ok", explanation="That was a fair clue.")


def foul(explanation: str) -> Ruling:
    return Ruling(ruling="reject", reason="foul", explanation=f"Foul! {explanation}")


def as_clue(turn: Turn, said: Said) -> Attempt | None:
    """None where the words cannot be a clue. No text here says which word it was."""
    if said.by_giver == "no" or not said.words or turn.category == "Big Question":
        return None
    is_sure = said.by_giver == "yes"
    clue = Attempt(
        kind="clue",
        stage="spin",
        onset_s=said.onset_s,
        ruling=_FAIR,
        stands=True,
        heard=said.text,
        words=len(said.words),
        is_garbled=said.is_garbled,
        is_doubtful=not is_sure,
    )
    if not (faults := _faults(turn, said)):
        return clue
    onset_s, is_plain, what, question = min(faults, key=lambda fault: (not fault[1], fault[0]))
    # If the voice is the clue-giver's, then no guess in these words is a guess.
    clue = replace(clue, onset_s=min([onset_s, *(guess.onset_s for guess in said.guesses)]))
    if is_sure and is_plain:
        return replace(clue, stands=False, ruling=foul(what))
    question = question if is_sure else f"Was that {turn.giver_name}?"
    asked = Ruling(ruling="ask", reason="unsure", explanation=question, default="reject")
    return replace(clue, stands=None, ruling=asked)


def _faults(turn: Turn, said: Said) -> list[tuple[float, bool, str, str]]:
    """For each: when, whether it is plain if the voice is the clue-giver's, the ruling, and the question."""
    giver = turn.giver_name
    if turn.category not in WITH_CLUES:
        return [(said.words[0].start_s, True, f"No words in {turn.category}.", f"Did {giver} speak?")]
    what, question = "That gave too much away.", f"Did {giver} say part of the answer?"
    slips = (each for each in said.giveaways if each.sureness != "no")
    faults = [(each.onset_s, each.sureness == "yes", what, question) for each in slips]
    if turn.category == "7 Words":
        what, question = "That was an eighth word.", f"Has {giver} said more than seven words?"
        garbled = said.is_garbled + sum(each.is_garbled for each in turn.attempts if not each.is_doubtful)
        least, most = turn.words_used - garbled, sum(each.words for each in turn.attempts)
        for used, is_plain in ((least, True), (most, False)):
            if beyond := said.words[max(0, MOST_WORDS - used) :]:
                faults.append((beyond[0].start_s, is_plain, what, question))
    return faults
