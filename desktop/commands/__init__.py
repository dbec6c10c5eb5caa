"""The commands that need no window, one to a module."""
