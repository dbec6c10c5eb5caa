"""What each kind of file calls itself. These can be known without loading any game."""

LAYOUT = "aetherium-layout"
GAME = "aetherium-game"
VOYAGE = "coiled-voyage"
PACKS = AETHERIUM_PACK, COILED_PACK = "aetherium-pack", "coiled-pack"
