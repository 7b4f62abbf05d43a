"""The song game. `_game.step` is its one way in. Private."""
