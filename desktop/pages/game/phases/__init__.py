"""What a person at this window is shown, and can do, in each phase of a game."""
