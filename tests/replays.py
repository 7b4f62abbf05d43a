"""Records games, and reads the events of their replay."""

import json

from judge.audio._chunks import SAMPLE_RATE
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.songs import _moves as moves
from judge.table._either_game import SongGame
from judge.table._new_game import new_game
from judge.table._pipeline import Pipeline
from judge.table._record import Recorder, Sitting
from judge.table._table import Table
from judge.table._teacher import Teacher

PLAYERS = "Ann,Bob,Carol"
RULING_FIELDS = {"ruling", "reason", "heard", "song", "onset_s", "seconds", "side"}


def printed(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def outline(events):
    details = ("word", "reason", "side")
    return [" ".join([each["type"], *filter(None, map(each.get, details))]) for each in events]


def setup_for(players=PLAYERS, **options):
    return new_game(parse_sides(players), HouseRules(), seed=0, cards=False, **options)


def sit(saved, ears, songbook, watcher, *parts):
    """One sitting as `--record` saves it, without waiting for the sound to play. A move is a key."""
    start = int(saved.history.game.now_s + 1) * SAMPLE_RATE
    teachers = [Teacher(songbook, game).watch] if isinstance(game := saved.history.game, SongGame) else []
    table = Table(saved.history, saved.takes, saved.append, [*teachers, watcher])
    recorder = Recorder(saved.folder, Sitting(start, saved.move_count, ears.engine, ears.model))
    pipeline = Pipeline(table, ears, songbook, start, recorder)
    for part in parts:
        pipeline.give(pipeline.conditions())
        if isinstance(part, moves.Move):
            pipeline.give(part)
        else:
            for block in pipeline.blocks(part):
                pipeline.hear(block)
    recorder.close()
    saved.close(finished=False)
