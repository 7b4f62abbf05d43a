"""Measures how well the judge knows who sang, and whether it notices two people who begin together.

    python -m benchmarks.singers [--tuning] [CONDITION...]

Six singers of one data set are heard in one room, each take with an echo and a crowd of its own. A trial
is a take and one choice of two earlier takes of its singer. The other five singers have two earlier takes
as well, and each trial is the mean over every choice of those, so a count may be fractional.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

import numpy as np

from benchmarks.evaluation_set import Labelled, rms, seeded, takes, true_onset_s
from benchmarks.rooms import CONDITIONS
from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.hearing._recognition import Person, ranked, recognise
from judge.hearing._two_voices import before_others_join, begin_together
from judge.hearing._voiceprint import Voiceprint, voiceprint

# The only six of one data set with more than two takes each. No parameter is fitted on them.
REPORTED = ("nus-JLEE", "nus-MCUR", "nus-NJAT", "pesnq-BAND", "pesnq-PRAC", "pesnq-TSIM")
_MOST_STAGGER_S = 0.3  # between two who begin together
_MOST_DIFFERENCE_DB = 4.0

Singers = dict[str, list[Labelled]]
Choice = tuple[Labelled, ...]
Seat = list[Person]  # one singer, with each choice of earlier takes


@dataclass(frozen=True)
class Tally:
    trials: int
    likeliest: float  # the right singer came first
    named: float  # and without a question
    wrong: float  # another was named without a question

    def __str__(self) -> str:
        counts = (self.likeliest, self.named, self.wrong)
        return " | ".join(f"{count:.1f} of {self.trials} ({count / self.trials:.1%})" for count in counts)


def singers_of(*datasets: str, reported: bool) -> Singers:
    singers = defaultdict(list)
    for take in takes():
        singer, is_sung = take.labels["singer"], take.kind in ("song", "sung_sentence")
        if singer and is_sung and take.labels["dataset"] in datasets and (singer in REPORTED) == reported:
            singers[singer].append(take)
    return dict(singers)


@cache
def heard(take: Labelled, condition: str) -> Samples:
    """From its onset, as the game has it."""
    room = CONDITIONS[condition]
    samples = room.heard(room.sung(take), seeded(f"{take.name}/{condition}/singer"))
    return samples[round(true_onset_s(take.samples()) * SAMPLE_RATE) :]


@cache
def print_of(take: Labelled, condition: str, seconds: int | None = None) -> Voiceprint | None:
    return voiceprint(before_others_join(heard(take, condition)[: seconds and seconds * SAMPLE_RATE]))


@dataclass(frozen=True)
class Trials:
    singers: Singers
    condition: str
    earlier: int = 2
    seconds: int | None = None  # of a take that is still growing
    other_lines: bool = False  # only earlier takes with other words
    is_stranger: bool = False  # the singer has no voice yet
    with_stranger: bool = False  # a seventh player has none
    another_day: Singers | None = None  # where the earlier takes come from

    def tally(self) -> Tally:
        results = [self._outcome(*trial) for trial in self._trials()]
        return Tally(len(results), *np.sum(results, axis=0))

    def _choices(self, singer: str) -> list[Choice]:
        pool = (self.another_day or self.singers)[singer]
        return list(combinations(pool, min(self.earlier, len(pool) - (self.another_day is None))))

    def _trials(self) -> Iterator[tuple[str, Labelled, Choice]]:
        for singer, own in self.singers.items():
            for take, choice in product(own, [()] if self.is_stranger else self._choices(singer)):
                is_repeated = any(_line(each) == _line(take) for each in choice)
                if take not in choice and not (self.other_lines and is_repeated):
                    yield singer, take, choice

    def _outcome(self, singer: str, take: Labelled, choice: Choice) -> tuple[float, float, float]:
        if (voice := print_of(take, self.condition, self.seconds)) is None:
            return 0, 0, 0
        own = self._person(singer, choice)
        seats = [[own]] + [
            [self._person(name, each) for each in self._choices(name)]
            for name in self.singers
            if name != singer
        ]
        strangers = [Person("", "")] * (self.with_stranger or self.is_stranger)

        def is_likelier(one: Person, other: Person) -> bool:
            return bool(one.takes) and ranked(voice, [one, other])[0][1] is one

        def is_named(one: Person, other: Person) -> bool:
            return recognise(voice, [one, other, *strangers], will_grow=self.seconds is not None) is one

        wrong = sum(_chance(seat, seats, is_named) for seat in seats[1:])
        return _chance(seats[0], seats, is_likelier), _chance(seats[0], seats, is_named), wrong

    def _person(self, name: str, choice: Choice) -> Person:
        alone = "table" if CONDITIONS[self.condition].second_singer_db else self.condition
        return Person(name, name, _prints(choice, alone), is_from_today=self.another_day is None)


@cache
def _prints(choice: Choice, condition: str) -> tuple[Voiceprint, ...]:
    return tuple(filter(None, (print_of(take, condition) for take in choice)))


def _chance(seat: Seat, seats: Sequence[Seat], beats: Callable[[Person, Person], bool]) -> float:
    """Over every table. A singer must beat each rival by themselves, so the shares multiply."""

    def chance(one: Person) -> float:
        share = 1.0
        for rivals in seats:
            if share and rivals is not seat:
                share *= sum(beats(one, other) for other in rivals) / len(rivals)
        return share

    return sum(map(chance, seat)) / len(seat)


def _line(take: Labelled) -> list[str]:
    return str(take.labels["line"]).split()[:3]


def together(singers: Singers, condition: str) -> str:
    """Each take alone, and mixed with a take of each other singer that has other words."""
    room, rng = CONDITIONS[condition], seeded(f"together/{condition}")
    alone = [begin_together(heard(take, condition)) for own in singers.values() for take in own]
    mixed = []
    for own, others in product(singers.values(), repeat=2):
        for take in own if own is not others else ():
            if unlike := [each for each in others if _line(each) != _line(take)]:
                first, second = (
                    room.voice(_opening(each)) for each in (take, unlike[rng.integers(len(unlike))])
                )
                second = np.pad(second, (round(rng.uniform(0, _MOST_STAGGER_S) * SAMPLE_RATE), len(first)))
                both = first + second[: len(first)] * 10 ** (-rng.uniform(0, _MOST_DIFFERENCE_DB) / 20)
                mixed.append(begin_together(room.heard(both, rng)))
    return f"{sum(mixed)} of {len(mixed)} | {sum(alone)} of {len(alone)}"


def _opening(take: Labelled) -> Samples:
    samples = heard(take, "clean")[: 3 * SAMPLE_RATE]
    return samples / rms(samples) * 0.05


def _cases(condition: str, *, tuning: bool) -> dict[str, Trials]:
    if tuning:
        usual = Trials(singers_of("PESnQ", reported=False) | singers_of("NUS-48E", reported=False), condition)
        usual = replace(usual, singers={name: own for name, own in usual.singers.items() if own[1:]})
    else:
        usual = Trials(singers_of("PESnQ", reported=True), condition)
    if condition not in ("clean", "table"):
        return {"Two earlier takes": usual}
    before = singers_of("NUS-48E", reported=False) | singers_of("NUS-48E", reported=True)
    later = singers_of("PESnQ", reported=False) | singers_of("PESnQ", reported=True)
    studio = {name: own for name, own in singers_of("RAVDESS", reported=False).items() if name < "ravdess-11"}
    return {
        "Two earlier takes": usual,
        "None of them with the same words": replace(usual, other_lines=True),
        "One earlier take": replace(usual, earlier=1),
        **{f"The first {seconds} s, as it grows": replace(usual, seconds=seconds) for seconds in (3, 4, 5)},
        "A seventh player has no voice": replace(usual, with_stranger=True),
        "The singer has no voice": replace(usual, is_stranger=True),
        "Five singers, learned from other recordings": Trials(
            {name: own for name, own in later.items() if name in before}, condition, another_day=before
        ),
        "Six actors at one microphone, one short take": Trials(studio, condition),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well the judge knows who sang.")
    parser.add_argument("conditions", nargs="*", default=["clean", "table"], help=", ".join(CONDITIONS))
    parser.add_argument("--tuning", action="store_true", help="the singers that thresholds are chosen on")
    arguments = parser.parse_args()
    if unknown := set(arguments.conditions) - CONDITIONS.keys():
        parser.error(f"There is no such condition: {', '.join(sorted(unknown))}")
    print("| Condition | Case | Likeliest is right | Named without a question | Wrong, without a question |")
    print("|---|---|---|---|---|")
    for condition in arguments.conditions:
        for name, trials in _cases(condition, tuning=arguments.tuning).items():
            print(f"| {condition} | {name} | {trials.tally()} |", flush=True)
    print("\n| Condition | Two who begin together, noticed | One singer, taken for two |\n|---|---|---|")
    for condition in arguments.conditions:
        singers = _cases(condition, tuning=arguments.tuning)["Two earlier takes"].singers
        print(f"| {condition} | {together(singers, condition)} |", flush=True)


if __name__ == "__main__":
    main()
