"""Aetherium before play: content, layouts, and the boot, laying and loading phases."""
