"""Each player's record of finished games."""
