"""The window and the command line. No rules live here.

Private to the app: scripts use the command line and the file formats.
"""

__all__: list[str] = []
