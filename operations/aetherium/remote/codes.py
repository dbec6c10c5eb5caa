"""Turn codes and invitations: messages spelled for a chat or a mail."""

import json
import zlib
from collections.abc import Iterator
from itertools import islice

from operations.aetherium.remote import posts
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import (
    MAX_MESSAGE,
    MAX_RUN,
    VERSION,
    Message,
    Ticket,
    decoded,
    encoded,
)
from operations.aetherium.remote.proposal import invites, shortened
from operations.storage import formats
from operations.storage.spelling import body_of, heading_of, spelled

MAX_CODE = 2000  # characters with its caption, which is what the strictest chats take
_CODE_ROOM = MAX_CODE - 150
MAX_TEXT = 2 * MAX_MESSAGE
_MAX_CODES = 50  # in one text

_HEADINGS = {word: heading_of(word) for word in formats.FRIEND_CODES}


def invitation_file(code: str) -> str:
    return json.dumps({"format": formats.INVITATION, "version": VERSION, "code": code}) + "\n"


def code_of(item: Message | Ticket) -> str:
    word = formats.LIVE_CODE
    if isinstance(item, Message):
        word = formats.INVITATION_CODE if invites(item) else formats.TURN_CODE
    return f"{word}{VERSION}-{spelled(zlib.compress(encoded(item), 9, -zlib.MAX_WBITS))}"


def _codes(match: Match, coded: posts.Coded, *, whole: bool = False) -> Iterator[str]:
    first = coded.first
    while True:
        count = min(coded.count, first + MAX_RUN)
        while True:
            message = match.message(first, count, coded.heard)
            code = code_of(message if whole else shortened(message))
            if len(code) <= _CODE_ROOM or count <= first + 1 or invites(message):
                break
            count = first + min(count - first - 1, (count - first) * _CODE_ROOM // len(code) or 1)
        yield code
        if (first := count) >= coded.count:
            return


def next_codes(match: Match, *, whole: bool = False) -> list[str]:
    """Codes for all that the friend may lack: one, unless it would be too long.

    A `whole` invitation holds its pack even if that is the built-in one.
    """
    return list(_codes(match, match.send_by_code(), whole=whole))


def last_codes(match: Match) -> list[str]:
    return list(_codes(match, match.coded)) if match.coded else []


def captioned(code: str, caption: str) -> str:
    """A code under a line that says what it is. Nothing in that line can read as a code."""
    line = "".join(each for each in " ".join(caption.split()) if each.isprintable())
    for heading in _HEADINGS.values():
        line = heading.sub(lambda found: f"{found[0][:-1]}·", line)
    if len(code) < MAX_CODE:
        line = line[: MAX_CODE - len(code) - 1]
    return f"{line}\n{code}"


def _read(word: str, version: int, text: str) -> Message | Ticket:
    if version > VERSION:
        raise Rejected(Rejection.NEWER)
    try:
        raw = zlib.decompressobj(-zlib.MAX_WBITS).decompress(body_of(text), MAX_MESSAGE + 1)
    except (ValueError, zlib.error) as error:
        raise Rejected(Rejection.DAMAGED) from error
    return decoded(raw, Ticket) if word == formats.LIVE_CODE else decoded(raw, Message)


def read_codes(text: str) -> list[Message | Ticket]:
    """The codes in a text for its first one's game. Damage to older, quoted ones is ignored.

    Raises Rejected.
    """
    if len(text) > MAX_TEXT:
        raise Rejected(Rejection.TOO_LARGE)
    found = sorted(
        (each.start(), each.end(), word, int(each[1]))
        for word, heading in _HEADINGS.items()
        for each in islice(heading.finditer(text), _MAX_CODES)
    )[:_MAX_CODES]
    if not found:
        raise Rejected(Rejection.NO_CODE)
    read: list[Message | Ticket] = []
    ends = [start for start, *_ in found[1:]] + [len(text)]
    for (_, start, word, version), end in zip(found, ends, strict=True):
        try:
            read.append(_read(word, version, text[start:end]))
        except Rejected:
            if not read:
                raise
    return [each for each in read if each.game == read[0].game]


def paste(match: Match, messages: list[Message]) -> None:
    """Take all that is new in them. Raises Rejected if nothing is, or at the first bad one."""
    theirs = sorted((m for m in messages if m.player == match.friend), key=lambda m: m.first)
    if any(message.game != match.id for message in messages):
        raise Rejected(Rejection.OTHER_GAME)
    if not theirs:
        raise Rejected(Rejection.OWN)
    if not [message for message in theirs if match.receive(message)]:
        if max(message.first + len(message.entries) for message in theirs) < match.heard:
            raise Rejected(Rejection.OUT_OF_ORDER, "You have pasted a later one already.")
        raise Rejected(Rejection.REPEATED)
