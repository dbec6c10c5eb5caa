"""The board as files, paper and pictures."""
