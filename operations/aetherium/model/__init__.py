"""What a game is made of: layouts and their judge, content packs and rule sets."""
