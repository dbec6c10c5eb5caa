"""Setting the game by hand, on the board: for an override, or an ability that asks for it."""
