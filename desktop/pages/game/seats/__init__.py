"""What can play a seat: a person at this window, the computer, or a friend elsewhere."""
