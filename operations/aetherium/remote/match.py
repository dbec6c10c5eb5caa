"""One side of a game with a friend. All that it knows is in its record, so a save holds it all."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from msgspec.structs import replace

from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import referee
from operations.aetherium.play.actions import Override, OverrideEnd
from operations.aetherium.play.game import AETHERIUM, Position, Start, new_game
from operations.aetherium.play.state import Play
from operations.aetherium.remote import hidden, posts
from operations.aetherium.remote.ahead import GUEST
from operations.aetherium.remote.consent import Fate, Request
from operations.aetherium.remote.dice import pledge
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import chained, check, commitment, keyed
from operations.aetherium.remote.messages import (
    VERSION,
    Act,
    Answer,
    Ask,
    Chat,
    Data,
    Disclose,
    Enact,
    Entry,
    Invite,
    Join,
    Message,
    Opening,
    Pledges,
    Secret,
    data_of,
    game_id,
    typed,
)
from operations.aetherium.remote.proposal import proposal_of, start_of, with_pack, without_pack
from operations.aetherium.remote.seals import Seals
from operations.aetherium.remote.umpire import Umpire, activation_in, is_choice, speaker
from operations.aetherium.setup.boot import Begin, Boot
from operations.core.record import Post, Record
from operations.core.rules import Action, Refusal, refuse
from operations.core.text import whole_characters
from operations.storage.typed import plain

_NO_SEED = 0  # the dice come from both sides' shares


def badge_of(secret: bytes) -> bytes:
    """What a side shows when it calls, to prove that the seat is its own."""
    return keyed(secret, "badge")


class Awaited(StrEnum):
    """What this side cannot go on without."""

    JOINING = "joining"
    TURN = "turn"
    REVEAL = "reveal"
    ROLL = "roll"
    SHARE = "share"
    DISCLOSURE = "disclosure"


class Match:
    """One player's side of a game with a friend.

    An illegal action raises a Refusal, and a bad message raises Rejected. Neither changes it.
    """

    def __init__(self, record: Record[Position]) -> None:
        """Go on from the posts in a record. Raises Rejected if they have been damaged."""
        self.record = record
        seated = typed(record.posts[0][1].data, posts.Seated)
        self.me: Player = seated.player
        self.friend = opponent(self.me)
        self._secret, self._seat = seated.secret, seated.seat
        self.badge = badge_of(seated.secret)
        self._news: list[tuple[int, Post]] = []
        try:
            self._replay()
        except Refusal as refusal:
            raise Rejected(Rejection.ILLEGAL, refusal) from refusal

    @classmethod
    def _seated(
        cls, record: Record[Position], player: Player, seat: Seat, secret: bytes | None
    ) -> "Match":
        record.post((0, Post(data_of(posts.Seated(player, secret or secrets.token_bytes(), seat)))))
        return cls(record)

    @classmethod
    def invite(cls, pack: Pack, begin: Begin, secret: bytes | None = None) -> "Match":
        """Begin a game as player 1. A simulation, which must repeat, gives the `secret`."""
        record = new_game(pack, _NO_SEED)
        AETHERIUM.apply(record.state, begin)
        match = cls._seated(record, 1, begin.seats[0], secret)
        key, proposed = match.private("key"), replace(begin, seats=(Seat.HUMAN, Seat.HUMAN))
        assert isinstance(record.start, Start)
        start = start_of(record.start)
        match._do(Invite(key, AETHERIUM.version, start, plain(proposed), match._pledges()))
        return match

    @classmethod
    def join(
        cls,
        invitation: Message,
        name: str,
        collective: Collective,
        seat: Seat = Seat.HUMAN,
        secret: bytes | None = None,
        *,
        ahead: bool = False,
    ) -> "Match":
        """Answer an invitation as player 2, making the opening choices `ahead` if wished."""
        record = Record(AETHERIUM, proposal_of(invitation).start, _NO_SEED)
        match = cls._seated(record, 2, seat, secret)
        match.receive(invitation)
        match._do(Join(name, plain(collective), match._pledges(), ahead))
        return match

    def private(self, purpose: str, size: int = 16) -> bytes:
        """A key for some purpose, made from this side's secret, so that it never changes."""
        return keyed(self._secret, purpose, size=size)

    def _pledges(self) -> Pledges:
        throw, lend = (pledge(self._secret, self.me, use, 0) for use in ("throw", "lend"))
        return Pledges(throw, lend, commitment(self.badge, "badge", self.me))

    # Keeping it

    def _replay(self) -> None:
        self.umpire = Umpire(self.record, self.me, self._seat, self.private("seals"))
        self.sent = self.delivered = 0  # of this side's entries
        self.coded: posts.Coded | None = None  # the last that was given out
        self.carried = posts.Carried()
        self._last: posts.Said | None = None
        facts: list[posts.Fact] = []
        for _, post in self.record.posts[1:]:
            fact = typed(post.data, posts.Fact)
            if isinstance(fact, posts.Retracted):
                said = (i for i in reversed(range(len(facts))) if isinstance(facts[i], posts.Said))
                last = next(said, len(facts))
                del facts[last : last + 1]
            else:
                facts.append(fact)
        for fact in facts:
            self._learn(fact)

    def forget(self, kept: int) -> None:
        """Go back to the first `kept` posts. Only for what nobody has been shown or sent."""
        del self.record.posts[kept:]
        self._replay()

    def _learn(self, fact: posts.Fact) -> None:
        match fact:
            case posts.Said():
                self.umpire.take(fact.player, fact.entry)
                self._last = fact
            case posts.Sent():
                self.sent = fact.count
            case posts.Coded():
                self.sent, self.coded = fact.count, fact
            case posts.Delivered():
                self.sent, self.delivered = max(self.sent, fact.count), fact.count
            case posts.Carried():
                self.carried = fact

    def _note(self, fact: posts.Fact) -> None:
        self._news.append((len(self.record.steps), Post(data_of(fact))))
        self._learn(fact)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        """Keep all the facts that are noted inside the block, or none if it raises."""
        try:
            yield
            self.record.post(*self._news)
        except Exception:
            self._replay()
            raise
        finally:
            self._news = []

    def _say(self, entry: Entry) -> None:
        self._note(posts.Said(self.me, data_of(entry)))

    def _do(self, *entries: Entry) -> None:
        try:
            with self._whole():
                for entry in entries:
                    self._say(entry)
                self._give_what_is_owed()
        except Rejected as rejected:
            raise refuse("turn", rejected.detail or "That cannot be done now.") from rejected

    # How it stands

    @property
    def key(self) -> bytes:
        """The game's key, which is known to whoever has the invitation."""
        return self.umpire.invite.key

    @property
    def id(self) -> str:
        return game_id(self.key)

    @property
    def state(self) -> Position:
        """The position in which the next action is played."""
        return self.umpire.line.state

    @property
    def preview(self) -> Record[Position] | None:
        """What a guest has set up ahead, until the game itself has got that far."""
        return self.umpire.practised if self.me == GUEST and len(self.record.steps) == 1 else None

    @property
    def names(self) -> tuple[str, str]:
        state = self.record.state
        return self.umpire.begin.names if isinstance(state, Boot) else state.table.names

    @property
    def said(self) -> int:
        return len(self.umpire.entries[self.me])

    @property
    def heard(self) -> int:
        return len(self.umpire.entries[self.friend])

    @property
    def over(self) -> bool:
        return speaker(self.record.state) is None

    @property
    def aids_allowed(self) -> bool:
        """The one switch for hints, review and whatever else would help a player."""
        return self.over or self.umpire.hints

    @property
    def awaited(self) -> Awaited | None:
        state = self.state
        if self.over:
            return None if self.friend in self.umpire.disclosed else Awaited.DISCLOSURE
        if speaker(state) == self.me:
            return Awaited.SHARE if state.roll else None
        if isinstance(state, Boot):
            return Awaited.JOINING
        if state.roll:
            return Awaited.ROLL
        return Awaited.REVEAL if hidden.is_due(state) else Awaited.TURN

    @property
    def unsealed(self) -> Record[Position] | None:
        """The same game as if at one table, once the friend has disclosed their secrets."""
        return self.umpire.unsealed

    def standing(self, player: Player) -> list[Request]:
        """A player's requests that are open, or agreed but not yet carried out."""
        return [request for request in self.umpire.requests if request.player == player]

    @property
    def question(self) -> Request | None:
        """What the friend has asked, and this side has yet to answer."""
        return next((each for each in self.standing(self.friend) if each.fate is Fate.OPEN), None)

    # What this side does

    def play(self, action: Action) -> None:
        """Make a choice for this side. An override is only asked for."""
        state = self.state
        if isinstance(action, Override):
            if self.umpire.practice or not isinstance(state, Play):
                raise refuse("turn", "Play has not begun.")
            if not (state.roll or hidden.is_due(state)) and (fault := referee.fault(state, action)):
                raise Refusal(fault)
            if isinstance(action, OverrideEnd) and self.umpire.invite.first_edition:
                action = OverrideEnd(action.winner, action.draw)  # all that the friend's app reads
            return self._do(Ask(action=plain(action)))
        if speaker(state) != self.me or state.roll or not is_choice(action):
            raise refuse("turn", f"The game is waiting for {self.names[self.friend - 1]}.")
        AETHERIUM.apply(state, action)  # a slip is refused here, which costs no replay
        public, sealed = hidden.masked(action)
        seals = Seals(self.me, self.said).made(self.private("seals"), sealed)
        return self._do(Act(plain(public), seals))

    @property
    def last_choice(self) -> int | None:
        """How many steps came before this side's last choice."""
        steps = list(zip(self.record.steps, self.umpire.seals, strict=True))
        for count, (step, seals) in reversed(list(enumerate(steps))):
            if seals.player == self.me and is_choice(step.action):
                return count
        return None

    @property
    def activation_start(self) -> int | None:
        """How many steps came before the first choice of the activation that holds the last."""
        if (first := self.last_choice) is None:
            return None
        record = self.record
        activation = activation_in(record.state_after(first))
        for count in reversed(range(first)):
            own = self.umpire.seals[count].player == self.me
            if not own or activation_in(record.state_after(count)) != activation:
                break
            if is_choice(record.steps[count].action):
                first = count
        return first

    @property
    def can_retract(self) -> bool:
        """Whether the last entry is a choice that has not left, and has brought nothing out."""
        last, latest = self._last, self.umpire.latest
        if not (latest and last and last.player == self.me and self.sent < self.said):
            return False
        seals, action = latest
        return (seals.player, seals.entry) == (self.me, self.said - 1) and is_choice(action)

    def take_back(self, *, whole: bool = False) -> None:
        """Undo the last choice if the friend cannot know of it, and otherwise ask to.

        With `whole`, the request is for all of that choice's activation.
        """
        keep = self.activation_start if whole else self.last_choice
        if self.can_retract:
            self.record.post((len(self.record.steps), Post(data_of(posts.Retracted()))))
            self._replay()
        elif self.over or keep is None:
            raise refuse("turn", "There is nothing to take back.")
        else:
            self._do(Ask(keep=keep))

    def ask_for_hints(self) -> None:
        self._do(Ask(hints=True))

    def answer(self, request: Request, yes: bool) -> None:
        self._do(Answer(request.number, yes))

    def chat(self, text: str) -> None:
        self._do(Chat(whole_characters(text)))

    def carry(self, way: posts.Carried) -> None:
        if way != self.carried:
            with self._whole():
                self._note(way)

    def catch_up(self) -> None:
        """Do whatever is due by itself, after opening a save that a kill cut short."""
        self._do()

    def _give_what_is_owed(self) -> None:
        while entry := self._owed():
            self._say(entry)

    def _owed(self) -> Entry | None:
        """What this side must say next that is no choice of its player's."""
        umpire, state, me = self.umpire, self.state, self.me
        if self.over:
            return None if me in umpire.disclosed else Disclose(self.private("seals"))
        if speaker(state) != me or isinstance(state, Boot) or umpire.practice:
            return None
        if roll := state.roll:
            throw, share = umpire.next_throw(me), None
            if (seed := umpire.dice.settled(throw)) is None:
                if not umpire.dice.loan(me):
                    return None
                share = umpire.dice.share(self._secret, me, "throw")
                seed = umpire.dice.mixed(me, share)
            return Act(plain(roll.throw(seed, throw.number)), share=share)
        if hidden.is_due(state):
            return self._reveal()
        agreed = (each for each in umpire.requests if each.fate is Fate.AGREED)
        return next((Enact(each.player, each.number) for each in agreed), None)

    def _reveal(self) -> Act:
        shown: list[Opening] = []

        def look(step: int, place: int) -> Secret:
            seals = self.umpire.seals[step]
            if place in seals.opened:
                return seals.opened[place]
            shown.append(seals.opening(self.private("seals"), place))
            return shown[-1].value

        action = hidden.reveal(self.record, look)
        return Act(plain(action), shown=tuple(shown))

    # Messages

    def message(self, first: int, count: int, heard: int) -> Message:
        """This side's entries from `first` up to `count`."""
        entries = tuple(self.umpire.entries[self.me][first:count])
        digests = self.umpire.digests
        vouched = check(self.key, self.me, digests[self.me][count], digests[self.friend][heard])
        message = Message(VERSION, self.id, self.me, first, heard, entries, vouched)
        assert isinstance(self.record.first, Boot)
        return with_pack(message, self.record.first.pack)

    def _lend(self, *, ahead: bool) -> None:
        state, dice = self.state, self.umpire.dice
        if speaker(state) != self.friend or isinstance(state, Boot):
            return
        rolling = state.roll and dice.settled(self.umpire.next_throw(self.friend)) is None
        if (ahead or rolling) and not (dice.loan(self.friend) or dice.settled_for_turn):
            self._say(dice.offer(self._secret, self.me, ahead))

    def send_live(self) -> None:
        """Count all as sent. A share is lent only for a roll that is due, so none is foreseen."""
        with self._whole():
            self._lend(ahead=False)
            if self.sent < self.said:
                self._note(posts.Sent(self.said))

    def send_by_code(self) -> posts.Coded:
        """Lend a share for the friend's whole turn, and count all that they may lack as sent."""
        with self._whole():
            self._lend(ahead=True)
            coded = posts.Coded(self.delivered, self.said, self.heard)
            if coded != self.coded:
                self._note(coded)
        return coded

    def receive(self, message: Message) -> bool:
        """Take in a message. False if it held no entry that is new."""
        message = without_pack(message)
        if self.umpire.entries[1] and message.game != self.id:
            raise Rejected(Rejection.OTHER_GAME)
        if message.player == self.me:
            raise Rejected(Rejection.OWN)
        if message.first > self.heard:
            raise Rejected(Rejection.OUT_OF_ORDER, "An earlier one is missing: paste that first.")
        if message.heard > self.said:
            raise Rejected(Rejection.OLD_COPY)
        known = self.umpire.entries[self.friend][message.first :]
        if any(old != new for old, new in zip(known, message.entries, strict=False)):
            raise Rejected(Rejection.DIFFERS if message.first else Rejection.NOT_INVITED)
        fresh = message.entries[len(known) :]
        try:
            with self._whole():
                self._hear(message, fresh)
        except Refusal as refusal:
            full = refusal.fault.rule == "limit"
            raise Rejected(Rejection.TOO_LARGE if full else Rejection.ILLEGAL, refusal) from refusal
        return bool(fresh)

    def _hear(self, message: Message, fresh: tuple[Data, ...]) -> None:
        # The digest comes first, so that a slip with an old copy is not taken for cheating.
        digests = self.umpire.digests
        theirs = digests[self.friend][message.first + len(message.entries) - len(fresh)]
        for entry in fresh:
            theirs = chained(theirs, entry)
        key = self.key if self.umpire.entries[1] else typed(fresh[0], Invite).key
        expected = check(key, self.friend, theirs, digests[self.me][message.heard])
        if not hmac.compare_digest(expected, message.check):
            raise Rejected(Rejection.DIFFERS)
        for entry in fresh:
            self._note(posts.Said(self.friend, entry))
        if message.heard > self.delivered:
            self._note(posts.Delivered(message.heard))
        self._give_what_is_owed()
