"""The window's pages. None knows the window, or another page."""
