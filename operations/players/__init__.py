"""The computer's play of Aetherium. `computer.choose` is the way in."""
