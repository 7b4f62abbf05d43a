"""The chip game: teams guess, hum and act for a stack of chips."""
