"""The command line. Each command has a module, and needs no display."""
