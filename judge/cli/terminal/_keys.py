"""The keys that either game has, as they are explained to the table."""

SEATS = "1234567890"

FOR_ANY_GAME = (
    ("y, n", "Answer a question, or give the vote. “Judge, yes”, “Judge, no”"),
    ("c", "Dispute a ruling; ← and → choose another. “Judge, challenge”"),
    ("l", "Listen to the last take again. “Judge, replay”"),
    ("u, r", "Take back a step, or put it back. “Judge, undo”, “Judge, redo”"),
    ("Space", "Stop the clocks, or start them. “Judge, pause”, “Judge, resume”"),
    ("h, m", "House rules and settings; mute the judge, or let it speak"),
    ("e", "End the game now. The side in front wins"),
    ("q", "Quit. The game is saved"),
)
