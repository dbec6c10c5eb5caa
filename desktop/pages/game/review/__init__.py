"""Looking back over a game: its timeline, the computer's review, variations and comments."""
