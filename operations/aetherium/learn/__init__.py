"""Lessons, puzzles and missions, which are all challenges; and the Tutorial's coach."""
