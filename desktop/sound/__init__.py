"""Short sounds, made by formula and played through miniaudio."""
