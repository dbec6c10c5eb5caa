"""The application and its window, which knows pages only by their protocol."""
