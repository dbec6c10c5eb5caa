"""Squares, footprints, contact, distance, sight and paths. Knows no turns or players.

Private to the app: scripts use the command line and the file formats.
"""

__all__: list[str] = []
