"""The song game. `_history.History` is its one way in. Private."""
