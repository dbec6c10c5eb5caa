"""Aetherium: its content, setup, play, layout workshop and computer opponent."""
