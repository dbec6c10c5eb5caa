"""Drawing a Server on the board, for a layout or for an Operation."""
