"""The rules of both games, and the record that they share.

Private to the app: scripts use the command line and the file formats.
"""

__all__: list[str] = []
