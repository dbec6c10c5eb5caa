"""Aetherium before play: the boot, laying and loading phases."""
