"""Aetherium in play: activations, combat, objectives and the endgame."""
