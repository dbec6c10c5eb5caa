"""Why something that came from the other side was not taken."""

from enum import StrEnum


class Rejection(StrEnum):
    # Mishaps
    NO_CODE = "no-code"
    DAMAGED = "damaged"
    TOO_LARGE = "too-large"
    TOO_FAST = "too-fast"
    NEWER = "newer"
    OTHER_GAME = "other-game"
    OTHER_PACK = "other-pack"
    OWN = "own"
    REPEATED = "repeated"
    OUT_OF_ORDER = "out-of-order"
    OLD_COPY = "old-copy"
    DIFFERS = "differs"
    NOT_INVITED = "not-invited"
    # What no honest app sends
    OUT_OF_TURN = "out-of-turn"
    ILLEGAL = "illegal"
    CHANGED_SECRET = "changed-secret"
    CHOSEN_DICE = "chosen-dice"
    WITHHELD = "withheld"
    NO_CONSENT = "no-consent"


_WORDS = {
    Rejection.NO_CODE: "There is no turn code or invitation in this text.",
    Rejection.DAMAGED: "It is damaged, or part of it is missing. Ask for the whole of it again.",
    Rejection.TOO_LARGE: "It is larger than the limit.",
    Rejection.TOO_FAST: "The other side sent more, and faster, than a game needs.",
    Rejection.NEWER: "It comes from a newer release. Update the app to play this game.",
    Rejection.OTHER_GAME: "It is for another game.",
    Rejection.OTHER_PACK: (
        "Your friend’s app has another built-in content pack than yours. Ask them to send the "
        "invitation with Save as a file, which holds their pack."
    ),
    Rejection.OWN: "It is your own. Send it to your friend, and paste their answer.",
    Rejection.REPEATED: "It is repeated: you have pasted it already.",
    Rejection.OUT_OF_ORDER: "It is out of order.",
    Rejection.OLD_COPY: "It answers moves that this copy of the game lacks. Open your latest copy.",
    Rejection.DIFFERS: "It does not follow from this game: one of you played on from another copy.",
    Rejection.NOT_INVITED: "The seat in this game belongs to someone else.",
    Rejection.OUT_OF_TURN: "The other side played out of turn.",
    Rejection.ILLEGAL: "The other side made an illegal move.",
    Rejection.CHANGED_SECRET: "The other side changed a PAD or a token after sealing it.",
    Rejection.CHOSEN_DICE: "The other side's dice are not the ones that you both committed to.",
    Rejection.WITHHELD: "The other side withheld something that it had to reveal.",
    Rejection.NO_CONSENT: "The other side changed the game without your consent.",
}


class Rejected(Exception):
    """Something from the other side was not taken, and nothing has changed."""

    def __init__(self, reason: Rejection, detail: object = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, str(detail)[:300]

    def __str__(self) -> str:
        return f"{_WORDS[self.reason]} {self.detail}".strip()
