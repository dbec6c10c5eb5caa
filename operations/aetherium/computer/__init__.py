"""The computer's play of Aetherium. `choosing.choose` is the way in."""
