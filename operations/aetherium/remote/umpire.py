"""Judges each entry, whichever side it is from, and plays it into this side's record."""

from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play.actions import Override
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.remote import ahead, hidden
from operations.aetherium.remote.consent import Fate, Request
from operations.aetherium.remote.dice import Dice, RollId
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import chained
from operations.aetherium.remote.messages import (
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
    Lend,
    Opening,
    Secret,
    typed,
)
from operations.aetherium.remote.proposal import action_of, strictly
from operations.aetherium.remote.seals import Seals
from operations.aetherium.setup.boot import Begin, Boot
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.core.rules import Action, Refusal

MAX_TALK = 2000  # lines of chat and requests from one side


class Remark(NamedTuple):
    player: Player
    text: str


def speaker(state: Position) -> Player | None:
    """The one side that may add to the record: by a choice, a roll or a reveal."""
    if isinstance(state, Boot):
        return 2
    return None if isinstance(state, Play) and state.outcome else state.player


def activation_in(state: Position) -> int:
    """The number of the latest activation, which is 0 before the first."""
    return state.activations if isinstance(state, Play) else 0


def is_choice(action: Action) -> bool:
    """Whether a player picked it in their turn, so that it can be taken back."""
    return not isinstance(action, (Rolled, Begin, Override, *hidden.REVEALS))


class Umpire:
    """The judge of both sides' entries. Once `take` has raised, it is of no further use."""

    invite: Invite
    begin: Begin  # as it was proposed

    def __init__(self, record: Record[Position], me: Player, seat: Seat, key: bytes) -> None:
        record.rewind(0)
        self.record, self._me = record, me
        self._seats = (seat, Seat.FRIEND) if me == 1 else (Seat.FRIEND, seat)
        self._key = key  # to this side's salts
        self.disclosed: set[Player] = set()
        self.badges: dict[Player, bytes] = {}
        self.entries: dict[Player, list[Data]] = {player: [] for player in PLAYERS}
        # Of each side's first so many entries.
        self.digests: dict[Player, list[bytes]] = {player: [bytes(32)] for player in PLAYERS}
        self.seals: list[Seals] = []  # one for each step, which also says who made it
        self.latest: tuple[Seals, Action] | None = None  # played, or chosen ahead
        self.practice: Record[Position] | None = None  # while the guest is choosing ahead
        self.practised: Record[Position] | None = None  # the same, and afterwards too
        self._chosen_ahead: list[tuple[Seals, Action]] = []
        self.dice = Dice()
        self.talk: list[Remark | Request] = []
        self.requests: list[Request] = []  # those that stand
        self.hints = False
        self.unsealed: Record[Position] | None = None

    @property
    def line(self) -> Record[Position]:
        """Where the next action is played."""
        return self.practice or self.record

    def take(self, player: Player, data: Data) -> None:
        entry: Entry = typed(data, Entry)
        number, before = len(self.entries[player]), speaker(self.line.state)
        if isinstance(entry, Invite | Join) != (number == 0):
            raise Rejected(Rejection.OUT_OF_TURN)
        if isinstance(entry, Act | Enact) and player != before:
            raise Rejected(Rejection.OUT_OF_TURN)
        match entry:
            case Invite() | Join():
                self._sit(player, entry)
            case Act():
                self._act(Seals(player, number), entry)
            case Lend():
                self.dice.lend(player, entry)
            case Ask():
                self._ask(player, number, entry)
            case Answer():
                asked = self._request(opponent(player), entry.ask)
                if asked and asked.fate is Fate.OPEN:
                    asked.fate = Fate.AGREED if entry.yes else Fate.DECLINED
            case Enact():
                self._enact(Seals(player, number), entry)
            case Chat():
                self._add_talk(Remark(player, entry.text))
            case Disclose():
                self._disclose(player, entry.key)
        self._play_what_was_chosen_ahead()
        now = speaker(self.line.state)
        if now != before:
            self.dice.next_turn()
        for request in () if now else self.requests:
            request.fate = Fate.LAPSED if request.stands else request.fate
        self.requests = [request for request in self.requests if request.stands]
        self.entries[player].append(data)
        self.digests[player].append(chained(self.digests[player][-1], data))

    def _play(self, seals: Seals, action: Action) -> None:
        self.line.act(action)
        self.latest = seals, action
        if self.practice:
            self._chosen_ahead.append(self.latest)
        else:
            self.seals.append(seals)

    def _rewind(self, keep: int) -> None:
        self.record.rewind(keep)
        del self.seals[keep:]
        self._chosen_ahead, self.latest = [], None

    def _play_what_was_chosen_ahead(self) -> None:
        """Play the guest's early setup. If it no longer fits, the guest chooses again."""
        if self.practice and ahead.is_choosing(self.practice.state):
            return
        self.practice, before = None, len(self.seals)
        try:
            while self._chosen_ahead and speaker(state := self.record.state) == ahead.GUEST:
                if state.roll or hidden.is_due(state):
                    break
                self._play(*self._chosen_ahead.pop(0))
        except Refusal:
            self._rewind(before)

    def _sit(self, player: Player, entry: Invite | Join) -> None:
        if isinstance(entry, Invite) != (player == 1) or (player == 2 and not self.entries[1]):
            raise Rejected(Rejection.OUT_OF_TURN)
        self.dice.start(player, entry.pledges)
        self.badges[player] = entry.pledges.badge
        if isinstance(entry, Invite):
            begin = action_of(entry.begin, entry.version)
            if not isinstance(begin, Begin):
                raise Rejected(Rejection.DAMAGED)
            self.invite, self.begin = entry, begin
            return
        begin, chosen = self.begin, strictly(entry.collective, Collective, Rejection.ILLEGAL)
        names, collectives = (begin.names[0], entry.name), (begin.collectives[0], chosen)
        begin = replace(begin, names=names, collectives=collectives, seats=self._seats)
        self._play(Seals(player, 0), begin)
        if entry.ahead:
            if self.invite.first_edition or not ahead.is_possible(self.record.state):
                raise Rejected(Rejection.OUT_OF_TURN)
            self.practice = self.practised = ahead.practice_game(self.record)

    def next_throw(self, player: Player) -> RollId:
        """The first edition knows a roll by its number alone, whatever its activation."""
        steps = zip(self.record.steps, self.seals, strict=True)
        number = sum(1 for step, seals in steps if step.roll and seals.player == player)
        activation = 0 if self.invite.first_edition else activation_in(self.record.state)
        return RollId(player, number, activation)

    def _act(self, seals: Seals, entry: Act) -> None:
        player, state = seals.player, self.line.state
        action = action_of(entry.action, self.invite.version)
        if isinstance(action, Override):
            raise Rejected(Rejection.NO_CONSENT)
        if roll := state.roll:
            if not isinstance(action, Rolled):
                raise Rejected(Rejection.WITHHELD, "It went on without making a roll.")
            throw = self.next_throw(player)
            if action != roll.throw(self.dice.throw(throw, entry.share), throw.number):
                raise Rejected(Rejection.CHOSEN_DICE)
        elif hidden.is_due(state):
            self._check_reveal(action, list(entry.shown))
        seals.choices, seals.commitments = hidden.choices(state, action), entry.seals
        if len(seals.choices) != len(entry.seals):
            raise Rejected(Rejection.WITHHELD, "A secret choice came without its commitments.")
        if player == self._me:
            action = hidden.unmasked(action, seals.secrets(self._key))
        self._play(seals, action)
        for request in self.requests if is_choice(action) else ():
            if request.player == player and not (request.resigns or request.for_hints):
                request.fate = Fate.LAPSED

    def _check_reveal(self, action: Action, shown: list[Opening]) -> None:
        def look(step: int, place: int) -> Secret:
            seals = self.seals[step]
            if place not in seals.opened:
                if not shown:
                    raise Rejected(Rejection.WITHHELD, "A card or a token came without its proof.")
                seals.open(place, shown.pop(0))
            return seals.opened[place]

        if action != hidden.reveal(self.record, look):
            raise Rejected(Rejection.CHANGED_SECRET)

    def _add_talk(self, item: Remark | Request) -> None:
        if sum(each.player == item.player for each in self.talk) >= MAX_TALK:
            raise Rejected(
                Rejection.TOO_LARGE, f"A game holds {MAX_TALK:,} remarks from each player."
            )
        self.talk.append(item)

    def _request(self, player: Player, number: int) -> Request | None:
        return next((r for r in self.requests if (r.player, r.number) == (player, number)), None)

    def _ask(self, player: Player, number: int, ask: Ask) -> None:
        action = None if ask.action is None else action_of(ask.action, self.invite.version)
        wishes = (action is not None) + (ask.keep is not None) + ask.hints
        if wishes != 1 or not isinstance(action, Override | None):
            raise Rejected(Rejection.ILLEGAL, "That is nothing that can be asked for.")
        request = Request(player, number, action, ask.keep)
        request.fate = Fate.AGREED if request.resigns else Fate.OPEN
        self._add_talk(request)
        self.requests.append(request)

    def _enact(self, seals: Seals, entry: Enact) -> None:
        request = self._request(entry.player, entry.ask)
        if request is None or request.fate is not Fate.AGREED:
            raise Rejected(Rejection.NO_CONSENT)
        # Or a roller who had seen the other's share could escape a bad roll.
        if self.record.state.roll or hidden.is_due(self.record.state):
            raise Rejected(Rejection.WITHHELD, "A roll or a reveal was due first.")
        request.fate = Fate.DONE
        if request.action:
            self._chosen_ahead = []  # it may change what there is to choose from
            try:
                self._play(seals, request.action)
            except Refusal:
                request.fate = Fate.LAPSED
        elif request.keep is None:
            self.hints = True
        elif 0 < request.keep < len(self.seals):
            self._rewind(request.keep)
            self.dice.go_back_to(activation_in(self.record.state))
        else:
            request.fate = Fate.LAPSED

    def _disclose(self, player: Player, key: bytes) -> None:
        if speaker(self.record.state) or player in self.disclosed:
            raise Rejected(Rejection.OUT_OF_TURN)
        self.disclosed.add(player)
        if player == self._me:
            return
        self.unsealed = Record(self.record.game, self.record.start)
        for step, seals in zip(self.record.steps, self.seals, strict=True):
            action = step.action
            if isinstance(action, Begin):
                action = replace(action, seats=(Seat.HUMAN, Seat.HUMAN))
            elif seals.player == player:
                action = hidden.unmasked(action, seals.secrets(key))
            if not isinstance(action, hidden.REVEALS):
                self.unsealed.act(action)
