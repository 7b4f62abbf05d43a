"""The table's vote on "Does it count?"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judge.games._draft import BaseDraft
from judge.games._events import EventType


def note_ballot(draft: BaseDraft[Any], side: str, *, yes: bool) -> None:
    dispute = draft.game.dispute
    draft.change(dispute=replace(dispute, ballots=(*dispute.ballots, (side, yes))))
    draft.tell("news", f"{side} votes {'yes' if yes else 'no'}.", side=side)


def count_ballots(draft: BaseDraft[Any], may_vote: Sequence[str]) -> bool | None:
    """Whether it counts, as soon as the rest could not change that. A side's last vote is its vote."""
    dispute = draft.game.dispute
    ballots = {name: vote for name, vote in dispute.ballots if name in may_vote}
    draft.change(dispute=replace(dispute, ballots=tuple(ballots.items())))
    ayes = sum(ballots.values())
    if 2 * ayes >= len(may_vote):  # a tie goes to the side whose attempt it is
        return True
    return False if 2 * (len(ballots) - ayes) > len(may_vote) else None


def close_dispute(draft: BaseDraft[Any], *, counted: bool, counts: bool) -> None:
    outcome: EventType = "upheld" if counts == counted else "overturned"
    verdict = "it counts" if counts else "it does not count"
    draft.tell(outcome, f"{outcome.capitalize()}: {verdict}.", attempt=draft.game.dispute.attempt)
    draft.change(dispute=None)
    draft.release_clocks(draft.game.held_s)


def take_answer(draft: BaseDraft[Any], attempt: int, outcome: str, *, by_table: bool) -> None:
    """Closes the judge's question about an attempt."""
    draft.change(due_s=None)
    who = "The table says that" if by_table else "Nobody says otherwise, so"
    draft.tell("news", f"{who} {outcome}.", attempt=attempt)
