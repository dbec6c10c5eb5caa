"""The board: a graphics scene of the mat, and a view that hands input to one tool."""
