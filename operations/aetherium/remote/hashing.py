"""All the cryptography of a game: HMAC-SHA-256, over JSON that is written in one way."""

import hmac
import json

SALT = 16  # bytes in a salt, a share of the dice, a key or a message's check
COMMITMENT = 24  # longer, because its maker could otherwise look for two values that fit it


def keyed(key: bytes, *labels: object, size: int = SALT) -> bytes:
    """A value that nobody can work out, or find other labels for, without the key."""
    text = json.dumps(labels, sort_keys=True, separators=(",", ":"))
    return hmac.digest(key, text.encode(), "sha256")[:size]


def commitment(salt: bytes, *labels: object) -> bytes:
    """A hash that tells nothing until the salt is shown, and then fits only these labels."""
    return keyed(salt, "commitment", *labels, size=COMMITMENT)


def chained(digest: bytes, entry: object) -> bytes:
    """The running digest of a side's entries, after one more."""
    return keyed(digest, entry, size=32)


def check(key: bytes, player: int, said: bytes, heard: bytes) -> bytes:
    """A message's check, which ties it to all that its player has said and heard."""
    return keyed(key, "check", player, said.hex(), heard.hex())
