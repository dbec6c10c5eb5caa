"""Widgets that know neither game."""
