"""What both games share: the record, dice, faults, and reading and writing files."""
