"""Lessons, missions and puzzles, which are played on the game's screen but apart from any game."""
