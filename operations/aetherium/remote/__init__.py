"""Playing a friend elsewhere. docs/remote-protocol.md gives every format, which must last."""
