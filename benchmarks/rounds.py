"""Right outcomes in 100 clean rounds built from real takes, half with a failed, late or reused attempt.

python -m benchmarks.rounds FOLDER [options], after python -m benchmarks.synthetic.round_set FOLDER
"""

import argparse
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.replaying import Events, corpus_songbook, events_in
from benchmarks.round_scripts import PLAIN, TROUBLED, Due, Round, games
from judge.hearing._whisper import DEFAULT_ENGINE, ENGINES
from judge.table._ears import Ears
from lyric_corpus._pronounce import sound_alike

_WORD_END_ERROR_S = 0.6  # a default that the next word forces is dated by the judge's idea of the word's end
_VERDICTS = {"ok": "accept", "unknown_song": "ask"}


def by_round(rounds: Sequence[Round], events: Events) -> list[Events]:
    shares: list[Events] = [[] for _ in rounds]
    for event in events:
        is_trigger = event["type"] == "trigger"
        starts = [each.start_s if is_trigger else each.word_end_s + _WORD_END_ERROR_S for each in rounds[1:]]
        shares[bisect(starts, event["at_s"])].append(event)
    return shares


def faults(played: Round, events: Events) -> Iterator[str]:
    def all_of(kind: str) -> Events:
        return [event for event in events if event["type"] == kind]

    if [sound_alike(event["word"].lower(), played.word) for event in all_of("trigger")] != [True]:
        yield "trigger"
    rulings = all_of("ruling")
    if len(rulings) != len(played.rulings) or not all(map(_is_as_due, rulings, played.rulings)):
        yield "rulings"
    if len(all_of("time_up")) != played.time_ups:
        yield "time_up"
    moves = [(event["side"], 1 if event["to"] > event["from"] else -1) for event in all_of("moved")]
    if moves != ([played.move] if played.move else []):
        yield "pawn"
    if any(event["type"] not in ("trigger", "ruling", "time_up", "moved") for event in events):
        yield "stray event"


def _is_as_due(ruling: dict[str, Any], due: Due) -> bool:
    if (ruling["ruling"], ruling["reason"]) != (_VERDICTS.get(due.reason, "reject"), due.reason):
        return False
    is_named_right = (
        due.reason not in ("ok", "song_used") or ruling["song"]["title"] in due.take.labels["songs"]
    )
    return is_named_right and due.side in (None, ruling["side"])


def _describe(name: str, played: Round, events: Events, found: Sequence[str]) -> None:
    print(f"{name}, {played.kind}, {played.word!r} at {played.word_end_s:.1f} s: wrong {', '.join(found)}")
    for kind, at_s in played.chatter:
        print(f"    {at_s:6.1f} {kind}")
    for due in played.rulings:
        print(f"    {due.onset_s:6.1f} due: {due.reason}, {due.take.name}, {due.side}")
    for event in events:
        fields = [
            event.get(field) for field in ("word", "ruling", "reason", "onset_s", "heard", "side", "to")
        ]
        print(f"    {event['at_s']:6.1f} {event['type']}:", *filter(None, fields), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rounds", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="deals other takes, gaps and voices")
    parser.add_argument("--espeak", action="store_true", help="espeak-ng's voices speak too, beside Piper's")
    parser.add_argument("--engine", choices=ENGINES, default=DEFAULT_ENGINE)
    options = parser.parse_args()
    ears = Ears(options.engine, None, offline=False)
    right: Counter[str] = Counter()
    right_pawns = misheard = 0
    with corpus_songbook() as songbook:
        for number, game in enumerate(games(options.folder, options.seed, espeak=options.espeak), start=1):
            shares = by_round(game.rounds, events_in([game.sound], ears, songbook))
            for place, (played, events) in enumerate(zip(game.rounds, shares, strict=True), start=1):
                if found := list(faults(played, events)):
                    _describe(f"Game {number}, round {place}", played, events, found)
                right[played.kind] += not found
                right_pawns += "pawn" not in found
                misheard += "trigger" in found
    for name, kinds in (("Plain", PLAIN), ("Troubled", TROUBLED)):
        print(f"{name}:", ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in kinds.items()))
    total = sum((PLAIN | TROUBLED).values())
    print(f"Right in every event: {right.total()}/{total}. Right pawn and direction: {right_pawns}/{total}.")
    print(f"Wrong rounds whose announcement was misheard: {misheard}.")


if __name__ == "__main__":
    main()
