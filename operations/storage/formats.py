"""What each kind of file calls itself. These can be known without loading any game."""

LAYOUT = "aetherium-layout"
GAME = "aetherium-game"
INVITATION = "aetherium-invitation"
COLLECTIVE = "aetherium-collective"
VOYAGE = "coiled-voyage"
PACKS = AETHERIUM_PACK, COILED_PACK = "aetherium-pack", "coiled-pack"

# What the codes of a game with a friend start with.
FRIEND_CODES = TURN_CODE, INVITATION_CODE, LIVE_CODE = "AETHTURN", "AETHGAME", "AETHLIVE"
