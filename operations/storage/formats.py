"""What each kind of file calls itself. These can be known without loading any game."""

import re
from pathlib import Path

from operations.core.limits import MAX_DOCUMENT
from operations.core.text import slug
from operations.storage.files import decode, read_bytes
from operations.storage.spelling import heading_of

LAYOUT = "aetherium-layout"
GAME = "aetherium-game"
INVITATION = "aetherium-invitation"
COLLECTIVE = "aetherium-collective"
RESULT = "aetherium-result"
VOYAGE = "coiled-voyage"
PACKS = AETHERIUM_PACK, COILED_PACK = "aetherium-pack", "coiled-pack"

# What the codes of a game with a friend start with.
FRIEND_CODES = TURN_CODE, INVITATION_CODE, LIVE_CODE = "AETHTURN", "AETHGAME", "AETHLIVE"
PUZZLE_CODE = "AETHPUZZLE"

_QUOTES = "\"'“”„«»‘’‚"
_FORMAT = re.compile(
    rf"(?im)(?:^|[{{,])[^\S\n]*+[{_QUOTES}]? *+format *+[{_QUOTES}]?\s*+[:=]\s*+"
    rf"[{_QUOTES}]([^{_QUOTES}\n]{{0,80}})"
)


def format_of(path: Path) -> str:
    """What a file says that it is, whatever its extension. Empty if it does not say.

    Any other text that holds a friend's code counts as an invitation.
    """
    text = decode(read_bytes(path, MAX_DOCUMENT))
    if found := _FORMAT.search(text):
        return slug(found[1])
    return INVITATION if any(heading_of(word).search(text) for word in FRIEND_CODES) else ""
