"""Keeps the game's ledger, which holds each song once, under its first singer."""

from collections.abc import Iterable
from dataclasses import replace

from judge.games.songs._draft import Draft
from judge.games.songs._state import Attempt, Game, Used
from judge.ruling._ledger import same_singing
from lyric_corpus._song import Song

_NEVER_SUNG_IN_PLAY = ("late", "not_sung")


def first_use(game: Game, song: Song | None, words: str) -> Used | None:
    return next((used for used in game.ledger if same_singing(song, words, used.song, used.words)), None)


def use_up(draft: Draft, attempt: Attempt) -> None:
    """Writes the attempt's line, or writes it anew. The table may allow a used song, which adds none."""
    give_back(draft, [attempt])
    game, words = draft.game, attempt.ruling.heard
    if (attempt.song or words) and not first_use(game, attempt.song, words):
        sung_in = (game.contest_of(attempt.id).before or game).round
        teaches = attempt.vouched_for and attempt.ruling.song is None and bool(words)
        used = Used(attempt.id, attempt.song, words, attempt.side, sung_in, teaches)
        draft.change(ledger=tuple(sorted([*game.ledger, used], key=lambda each: each.attempt)))


def note_failure(draft: Draft, attempt: Attempt) -> None:
    ruling = attempt.ruling
    if draft.game.rules.failed_tries_use_songs and ruling.song and ruling.reason not in _NEVER_SUNG_IN_PLAY:
        use_up(draft, replace(attempt, song=ruling.song, vouched_for=False))


def give_back(draft: Draft, attempts: Iterable[Attempt]) -> None:
    ids = {attempt.id for attempt in attempts}
    draft.change(ledger=tuple(used for used in draft.game.ledger if used.attempt not in ids))
