"""Looking back over a game: each activation judged, luck counted apart, and results kept."""
