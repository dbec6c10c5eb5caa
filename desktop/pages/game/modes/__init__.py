"""The ways to play a game. Each is a `Mode`, which the document holds."""
