"""The screen of a game, and the panels on it that show a position to any onlooker."""
