"""What both games share: the record, dice, events and refusals."""
