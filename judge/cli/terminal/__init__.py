"""The game in a terminal. Private."""
