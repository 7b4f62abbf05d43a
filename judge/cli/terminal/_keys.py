"""The keys, as they are explained to the table."""

from judge.table._view import View

SEATS = "1234567890"

HELP = (
    ("Enter", "Type the word. Or say “The trigger word is …”"),
    ("1 to 9, 0", "Say who sang. “Judge, Ann” or “Judge, player 1”"),
    ("Again", "Which of that team it was, so that I learn the voice"),
    ("v", "In the practice, go on until I know every voice"),
    ("y, n", "Answer a question, or give the vote. “Judge, yes”, “Judge, no”"),
    ("c", "Dispute a ruling; ← and → choose another. “Judge, challenge”"),
    ("s", "In a dispute, name the song"),
    ("l", "Listen to the last take again. “Judge, replay”"),
    ("o", "List the used songs, and hear one again"),
    ("u, r", "Take back a step, or put it back. “Judge, undo”, “Judge, redo”"),
    ("Space", "Stop the clocks, or start them. “Judge, pause”, “Judge, resume”"),
    ("d", "Give a slow Tunesmith ten seconds. “Judge, countdown”"),
    ("g", "Give up a proof or a card. “Judge, pass”"),
    ("k", "Play a card (♪) that the Tunesmith kept. “Judge, card”"),
    ("i", "Ideas for words"),
    ("m", "Mute the judge, or let it speak"),
    ("h", "House rules and settings"),
    ("+, -", "A side joins, or leaves"),
    ("e", "End the game now. The side in front wins"),
    ("q", "Quit. The game is saved"),
)


def hints(view: View) -> list[str]:
    """The keys that matter now, the most useful first."""
    if view.is_paused:
        return ["Space resume", "h settings", "q quit"]
    if view.dispute:
        others = ["← → another take"] if len(view.attempts) > 1 else []
        return ["y yes", "n no", "s name the song", "l listen", *others]
    if view.attempt and view.attempt.is_in_question:
        return ["y it counts", "n it doesn't", "c challenge"]
    if view.is_practice and view.phase != "naming":
        is_over = view.phase == "over"
        return ["Enter start now"] if is_over else ["Enter type the word", "g skip the practice", "v voices"]
    if view.phase == "singing":
        is_race = not view.card and not any(side.is_tunesmith and side.may_sing for side in view.sides)
        may_pass = sum(side.may_sing for side in view.sides) == 1
        first = ["Enter correct the word"] if is_race else ["g pass"] if may_pass else []
        return [*first, *(["c challenge"] if view.attempts else []), "Space pause"]
    return {
        "calling": ["Enter type the word", "i ideas", *(["c challenge", "u undo"] * (view.round > 1))],
        "naming": ["Or press the singer's number", "c challenge"],
        "rolling": ["Or type the total", "u undo"],
        "voting": ["y yes", "n no", "u undo"],
        "picking": ["Or press the winner's number", "Enter I draw lots"],
        "over": ["Enter play again", "q quit", "c challenge", "u undo"],
    }[view.phase]
