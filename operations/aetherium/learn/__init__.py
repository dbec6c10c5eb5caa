"""Learning to play: the lessons, and the coach."""
