"""judge replay: runs a recording of a game, and prints its events."""

import os
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

import typer

from judge._errors import InputError, ModelError
from judge.audio._clip import stream_clip
from judge.cli._console import print_json
from judge.cli._games import Asked, no_game_in
from judge.cli._options import Deck, Engine, Game, Json, Model, NoCards, Offline, Players, Seed
from judge.cli._story import print_story
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import Ears
from judge.table._event_feed import EventFeed
from judge.table._kinds import kind_of
from judge.table._new_game import new_game
from judge.table._record import Sitting
from judge.table._replay import RecordedGame, replay_sound
from judge.table._settings import Settings
from judge.table._table import Update
from lyric_corpus import Songbook

_USUAL_SEED = 0  # so that one recording always gives the same game


def replay(
    recording: Annotated[
        Path, typer.Argument(readable=False, help="A recording, or a folder from --record.")
    ],
    players: Players = None,
    game: Game = None,
    seed: Seed = None,
    no_cards: NoCards = False,
    deck: Deck = None,
    as_json: Json = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    offline: Offline = False,
) -> None:
    """Judge a whole recorded game, as fast as the machine allows."""
    is_folder = os.path.isdir(recording)  # noqa: PTH112 (Path's test raises on a name that is too long)
    asked = Asked.read(game, players, seed, deck, no_cards=no_cards, is_saved=is_folder)
    settings = Settings.load()
    feed = EventFeed(print_json, family=settings.family)
    has_game = False

    def watch(update: Update) -> None:
        nonlocal has_game
        has_game = has_game or any(event.type in ("trigger", "moved", "spin") for event in update.events)
        if as_json:
            feed.watch(update)
        else:
            print_story(update, family=settings.family)

    load_ears = lru_cache(maxsize=1)(partial(Ears, offline=offline))

    def ears_for(sitting: Sitting) -> Ears:
        """As the game was heard, unless the options say otherwise."""
        try:
            return load_ears(sitting.engine if engine == DEFAULT_ENGINE else engine, model or sitting.model)
        except ModelError as error:
            if model or not sitting.model:
                raise
            raise ModelError(
                f"The game was played with --model {sitting.model}. {error} "
                "Give --model to hear it with another."
            ) from error

    with Songbook() as songbook, ExitStack() as ending:
        ending.callback(feed.flush)  # a recording that is damaged half-way has still given these
        if is_folder:
            recorded = RecordedGame(recording)
            asked.check_against(recording, setup := recorded.setup)
            recorded.replay(ears_for, songbook, watch)
        else:
            sound = stream_clip(recording)
            if asked.sides is None:
                raise InputError(
                    f"Who played? Name them clockwise from the one that started: --players {asked.example}"
                )
            setup = new_game(
                asked.sides,
                settings.rules,
                asked.kind.name,
                seed=_USUAL_SEED if seed is None else seed,
                attended=False,
                cards=not no_cards,
                timers=settings.timers,
                deck=asked.deck,
            )
            replay_sound(sound, setup, load_ears(engine, model), songbook, watch)
    if not has_game:
        raise no_game_in(recording, kind_of(setup))
