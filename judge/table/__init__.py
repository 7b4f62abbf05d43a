"""Runs the judge and its games over a stream of sound, and saves them. Private."""
