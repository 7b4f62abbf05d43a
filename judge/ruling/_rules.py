"""The ruling: a pure function of the evidence, the trigger word, the ledger and the buzzer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from judge.ruling._confidence import TEMPERS, Signs, Strictness, Temper, chance_from
from judge.ruling._evidence import Candidate, Evidence
from judge.ruling._ledger import Ledger
from judge.ruling._ruling import Lyric, Reason, Ruling
from judge.ruling._trigger import TriggerWord
from judge.ruling._window import (
    WORDS_NEEDED,
    explains_the_take,
    five_words,
    is_long,
    is_the_song,
    sung_count,
    word_count,
)
from lyric_corpus._song import same_song
from lyric_corpus._words import lines_around

RIVAL_POINTS = 2.0  # a song this close to the best differs by less than one word

# The probe is sure of speech and less sure of quick, light singing, so the line lies well below a half.
LIKELY_SUNG = 0.2
_SURELY_SUNG = 0.3  # between these two, the table is asked
_SURELY_NOT_SUNG = 0.12

_CLEAR, _MOST_GARBLED = 0.3, 2.0  # less than 0, the log-probability of Whisper's average word
_LEAST_CHANCE = 0.002

NO_VOICE = Ruling(ruling="reject", reason="no_voice", explanation="I didn't hear anyone sing.")


def rule(
    evidence: Evidence,
    trigger: TriggerWord,
    ledger: Ledger,
    deadline_s: float,
    *,
    speech_counts: bool = False,
    strictness: Strictness = "normal",
) -> Ruling:
    case = _Case(evidence, trigger, ledger, deadline_s, speech_counts, TEMPERS[strictness])
    if case.is_noise:
        return NO_VOICE
    ruling = case.weighed(case.objection() or case.question() or case.acceptance())
    return replace(
        ruling,
        heard=evidence.text,
        onset_s=evidence.onset_s,
        song=case.best.song if case.best else None,
        lyric=_lyric(case.best, trigger) if case.best else None,
    )


def signs_in(evidence: Evidence, trigger: TriggerWord) -> Signs:
    return _Case(evidence, trigger, Ledger(), math.inf, False, TEMPERS["normal"]).signs


def too_late(late_s: float) -> str:
    return f"Too late! That started {max(late_s, 0.1):.1f} seconds after the buzzer."


def in_doubt(evidence: Evidence, ruling: Ruling) -> bool:
    """Whether hearing the words better could change the ruling."""
    if ruling.reason == "no_trigger":
        return not any(is_long(each) and explains_the_take(each) for each in evidence.candidates)
    if ruling.reason == "too_few_words":
        return not any(
            sung_count(each) >= WORDS_NEEDED - 1 and explains_the_take(each) for each in evidence.candidates
        )
    return ruling.ruling == "ask" and not evidence.songbook_is_empty


@dataclass(frozen=True)
class _Case:
    evidence: Evidence
    trigger: TriggerWord
    ledger: Ledger
    deadline_s: float
    speech_counts: bool
    temper: Temper

    @cached_property
    def songs(self) -> list[Candidate]:
        """The entries that fit the words about equally well, those with the five words first."""
        fitting = [each for each in self.evidence.candidates if is_the_song(each)]
        close = [
            each
            for each in fitting
            if each.points >= fitting[0].points - RIVAL_POINTS or same_song(each.song, fitting[0].song)
        ]
        return sorted(close, key=lambda each: five_words(each, self.trigger) is None)

    @property
    def best(self) -> Candidate | None:
        return self.songs[0] if self.songs else None

    @property
    def is_noise(self) -> bool:
        return self.evidence.manner.noise == max(self.evidence.manner) and not self.best

    @cached_property
    def sung(self) -> float:
        manner = self.evidence.manner
        if self.best and self.speech_counts:
            return 1.0
        # Words that fit a song are neither a hum nor a noise, whatever they sounded like.
        return manner.sung / max(manner.sung + manner.spoken, 1e-9) if self.best else manner.sung

    @cached_property
    def signs(self) -> Signs:
        best, trigger = self.best, self.trigger
        in_lyric = bool(best and trigger.places(_lyric_keys(best, heard_only=True)))
        has_five = bool(best and five_words(best, trigger))
        unlike = 0.0 if has_five else 1 - trigger.likeness_in(self._heard_keys())
        garbled = min(-self.evidence.log_probability, _MOST_GARBLED)
        count, sung = self._words_heard(), min(max(self.sung, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
        return Signs(
            song_has_it=has_five,
            song_lacks_it=bool(best) and not in_lyric,
            trigger_unlike=unlike,
            trigger_unlike_garbled=unlike * garbled,
            too_few_words=count < WORDS_NEEDED,
            too_few_words_garbled=(count < WORDS_NEEDED) * garbled,
            words_under_four=max(WORDS_NEEDED - 1 - count, 0),
            odds_against_singing=max(math.log((1 - sung) / sung), 0.0),
        )

    @cached_property
    def chance(self) -> float:
        return chance_from(self.signs)

    def weighed(self, ruling: Ruling) -> Ruling:
        """With its confidence. Where that is too low for this judge, the table is asked instead."""
        if ruling.reason in ("late", "song_used"):
            return ruling
        chance, temper = self.chance, self.temper
        is_weak_yes = ruling.ruling == "accept" and chance < temper.accepts_from
        is_weak_no = ruling.ruling == "reject" and chance >= temper.rejects_under and self._may_be_misheard
        if is_weak_yes or is_weak_no:
            question = f"I couldn't make that out. Were five words sung, with “{self.trigger.text}”?"
            ruling = _ask("unsure", question, stands=self._seems_good)
        counts = (ruling.default or ruling.ruling) == "accept"
        return replace(ruling, confidence=chance if counts else 1 - chance)

    @property
    def _may_be_misheard(self) -> bool:
        """Words that are clearly a song's leave no doubt, however like the trigger one of them sounds."""
        is_clear = self.evidence.log_probability > -_CLEAR
        return self.sung >= LIKELY_SUNG and not is_clear and not (self.best and explains_the_take(self.best))

    @property
    def _seems_good(self) -> bool:
        return self.chance >= self.temper.stands_from

    def objection(self) -> Ruling | None:
        """The first rule that the attempt surely breaks."""
        evidence, word = self.evidence, self.trigger.text
        if (late_s := evidence.onset_s - self.deadline_s) >= 0:
            return _reject("late", too_late(late_s))
        may_be_sung = self.signs.song_has_it and self.chance >= self.temper.rejects_under
        if self.sung <= _SURELY_NOT_SUNG and not may_be_sung:
            if evidence.manner.hummed > evidence.manner.spoken and not self.best:
                return _reject("not_sung", "That was humming. You have to sing the words.")
            return _reject("not_sung", "That sounded like talking. You have to sing it!")
        if (count := self._words_heard()) < WORDS_NEEDED:
            heard = ("no words", "only one word", "only two words", "only three words", "only four words")[
                count
            ]
            return _reject("too_few_words", f"I heard {heard}. You need five in a row.")
        if not self._trigger_may_be_there():
            if other := self.trigger.other_form(_lyric_keys(self.best) if self.best else self._heard_keys()):
                return _reject("no_trigger", f"You sang “{other}”, but the word is “{word}”.")
            return _reject("no_trigger", f"I didn't hear “{word}” in what you sang.")
        if self.best and all(each.song in self.ledger for each in self.songs):
            return _reject("song_used", f"“{self.best.song.title}” has been sung already. Find another song.")
        return None

    def question(self) -> Ruling | None:
        """The first thing that only the table can settle."""
        if self.best is None:
            if self.evidence.songbook_is_empty:
                question = (
                    "Is that a real song? My songbook is empty. Fill it with: "
                    "judge songs fetch (or: judge songs add FILE)"
                )
            elif self.trigger.places(self._heard_keys()):
                question = "I don't know that song. Is it a real one?"
            else:
                question = (
                    f"I don't know that song. Is it a real one, and did you hear “{self.trigger.text}”?"
                )
                return _ask("unknown_song", question, stands=self.sung >= LIKELY_SUNG and self._seems_good)
            return _ask("unknown_song", question, stands=self.sung >= LIKELY_SUNG)
        song = self.best.song
        trusts_its_guess = self.temper.trusts_its_guess and self.chance >= self.temper.accepts_from
        if five_words(self.best, self.trigger, self.temper.slips_forgiven) is None:
            question = f"I couldn't hear it all. Were there five words in a row with “{self.trigger.text}”?"
            stands = bool(self.trigger.places(_lyric_keys(self.best))) and self._seems_good
            if not (stands and trusts_its_guess):
                return _ask("unsure", question, stands=stands)
        for rival in self.songs[1:]:
            if five_words(rival, self.trigger) and not same_song(rival.song, song):
                names = f"{self._name(self.best)} and in {self._name(rival)}"
                question = f"Those words are in {names}. Which did you sing?"
                return _ask("unsure", question, stands=song not in self.ledger)
        if any(each.song in self.ledger for each in self.songs if same_song(each.song, song)):
            return _reject("song_used", f"“{song.title}” has been sung already. Find another song.")
        if self.sung < _SURELY_SUNG and not (trusts_its_guess and self.sung > _SURELY_NOT_SUNG):
            return _ask("unsure", "The words are right, but was that singing?", stands=self._seems_good)
        return None

    def acceptance(self) -> Ruling:
        assert self.best
        explanation = f"That counts! You sang “{self.trigger.text}” in “{self.best.song.title}”."
        return Ruling(ruling="accept", reason="ok", explanation=explanation)

    def _heard_keys(self) -> list[str]:
        return [word.key for word in self.evidence.words]

    def _words_heard(self) -> int:
        """Counted in the lyric where there is one, since Whisper may write "apart" as "a part"."""
        for candidate in self.songs or self.evidence.candidates[:1]:
            if self.best or (explains_the_take(candidate) and not candidate.uncovered):
                return word_count([each.word for each in candidate.words if each.heard])
        return word_count(self.evidence.words)

    def _trigger_may_be_there(self) -> bool:
        heard = self._heard_keys()
        likely = self.songs or [
            each
            for rank, each in enumerate(self.evidence.candidates)
            if sung_count(each) >= WORDS_NEEDED - 1 and (rank == 0 or explains_the_take(each))
        ]
        if any(self.trigger.places(_lyric_keys(each, heard_only=True)) for each in likely):
            return True
        if self.best and explains_the_take(self.best):
            # Whisper writes "love" for "loved" far more often than a singer changes it.
            return bool(self.trigger.places(heard)) and not self.trigger.other_form(_lyric_keys(self.best))
        return bool(self.trigger.places(heard)) or self.trigger.may_be_misheard_in(heard)

    def _name(self, candidate: Candidate) -> str:
        song = candidate.song
        artist = f" by {song.artist}" if song.artist else ""
        return f"“{song.title}”{artist}" + (" (already sung)" if song in self.ledger else "")


def _lyric_keys(candidate: Candidate, *, heard_only: bool = False) -> Sequence[str]:
    return [each.word.key for each in candidate.words if each.heard or not heard_only]


def _lyric(candidate: Candidate, trigger: TriggerWord) -> Lyric:
    words, lyrics = [each.word for each in candidate.words], candidate.song.lyrics
    start, end = lines_around(lyrics, words[0].start, words[-1].end)
    marks = five_words(candidate, trigger) or ()
    return Lyric(
        lyrics[start:end], *((words[mark[0]].start - start, words[mark[-1]].end - start) for mark in marks)
    )


def _reject(reason: Reason, explanation: str) -> Ruling:
    return Ruling(ruling="reject", reason=reason, explanation=explanation)


def _ask(reason: Reason, question: str, *, stands: bool) -> Ruling:
    return Ruling(ruling="ask", reason=reason, explanation=question, default="accept" if stands else "reject")
