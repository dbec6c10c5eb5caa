"""The log book on the screen, and all that is written and drawn in it."""
