"""The screens of an Aetherium game, from the boot phase to the result."""
