"""A slice of `python -m benchmarks.simulation`."""

import statistics
from collections import Counter

import pytest

from benchmarks.game_length import minutes
from benchmarks.random_player import random_game, random_setup
from benchmarks.simulation import play_checked
from judge.games.songs._state import Over


def test_random_games_have_one_winner_and_break_no_invariant():
    seen = sum(map(play_checked, range(60)), Counter())
    rare = ("Redo", "Ballot", "Join", "PlayCard", "overturned events", "won in sudden_death", "refused")
    assert all(seen[what] for what in rare)


def test_a_seed_gives_one_game():
    first, second = (list(random_game(random_setup(3))) for _ in range(2))
    assert first == second and isinstance(first[-1][1].game.phase, Over)


@pytest.mark.parametrize("sides", [3, 6, 10])
def test_a_game_lasts_about_half_an_hour(sides):
    assert 25 <= statistics.median(minutes(sides, seed) for seed in range(30)) <= 35
