"""Content packs, rule pages, layouts and icons.

Private to the app: scripts use the command line and the file formats.
"""

from pathlib import Path

__all__: list[str] = []

FOLDER = Path(__file__).parent
