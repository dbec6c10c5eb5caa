"""Playing a friend elsewhere, by turn codes or live."""
