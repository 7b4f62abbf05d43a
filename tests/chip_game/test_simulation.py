"""A slice of `python -m benchmarks.chip_simulation`."""

from collections import Counter

from benchmarks.chip_simulation import play_checked


def test_random_games_end_with_every_chip_accounted_for():
    seen = sum(map(play_checked, range(40)), Counter())
    rare = ("Redo", "Ballot", "Foul", "Reopen", "overturned events", "chips_lost events", "refused")
    assert all(seen[what] for what in rare)
