"""The lessons, which are played on the game's screen but apart from any game."""
