"""The rules that a table can change."""

from dataclasses import dataclass

from judge.ruling._confidence import Strictness


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    clock_seconds: int = 15
    question_seconds: int = 6
    board_steps: int = 0  # 0 fits the board to the number of sides
    cards: bool = True
    real_dice: bool = False
    always_count_down: bool = False
    other_forms_count: bool = False
    speech_counts: bool = False
    failed_tries_use_songs: bool = False
    strictness: Strictness = "normal"
