"""A connection between two homes, through iroh. It carries frames, and knows no rules."""

import asyncio
import time
import traceback
from collections.abc import Awaitable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import iroh
from PySide6.QtCore import QObject, Signal

from desktop.settings import NO_RELAY
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.live import Allowance
from operations.storage.files import sync

_ALPN = b"aetherium"
_CALLERS = 4
_BIND_TRIES = 5
# Seconds
_PULSE = 2
_SILENCE = 12
_RETRY = 2
_RELAY_WAIT = 8
_PARTING = 1


class _Parcel(NamedTuple):
    """A message to send. `save` goes to disk first, so that no power cut loses what was sent."""

    frames: list[bytes]
    save: Path | None = None
    last: bool = False


def _options(identity: bytes, relay: str, port: int) -> Any:
    if not relay:
        preset, mode = iroh.preset_n0(), iroh.RelayMode.default_mode()
    elif relay == NO_RELAY:
        preset, mode = iroh.preset_minimal(), iroh.RelayMode.disabled()
    else:
        preset, mode = iroh.preset_minimal(), iroh.RelayMode.custom_from_urls([relay])
    return iroh.EndpointOptions(
        preset=preset,
        relay_mode=mode,
        bind_addr=f"0.0.0.0:{port}",
        secret_key=identity,
        alpns=[_ALPN],
    )


def _by_accepted_relay(address: Any, relay: str) -> Any:
    """The friend's address names their relay, which is dialled only if this player accepted it."""
    if relay:
        named = None if relay == NO_RELAY else relay
    else:
        public = iroh.RelayMode.default_mode().relay_map().urls()
        named = address.relay_url() if address.relay_url() in public else None
    return iroh.EndpointAddr(address.id(), named, address.direct_addresses())


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "there was no answer"
    assert isinstance(error, iroh.IrohError)
    return str(error.message().partition(" (/")[0])


def _sync(save: Path) -> None:
    with suppress(OSError), save.open("r+b") as file:  # the recovery copy reports a failing disk
        sync(file.fileno())


async def _within(seconds: float, step: Awaitable[Any]) -> Any:
    """Await with a timeout. Python 3.11's `wait_for` would leave a failed step in a cycle."""
    async with asyncio.timeout(seconds):
        return await step


class Link(QObject):
    """A live connection. It listens on a `port`, or keeps calling an `address`, until it is closed.

    Each connection has a number. The work is done on a thread of its own.
    """

    listening = Signal(str, int)  # the address to call, and the port
    opened = Signal(int)
    heard = Signal(int, bytes)
    overstepped = Signal(int, object)  # a Rejected. Nothing more is read from that connection
    ended = Signal(int)
    troubled = Signal(str)  # why a try did not succeed. It goes on trying
    failed = Signal(str)  # why it has stopped for good

    def __init__(self, identity: bytes, relay: str, address: str, port: int) -> None:
        super().__init__()
        self._identity, self._relay, self._address, self._port = identity, relay, address, port
        self._numbers = count()
        self._outboxes: dict[int, asyncio.Queue[_Parcel]] = {}
        self._loop = asyncio.new_event_loop()
        self._work = self._loop.create_task(self._run())
        self._thread = Thread(target=self._main, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, number: int, frames: list[bytes], save: Path | None = None) -> None:
        self._post(number, _Parcel(frames, save))

    def hang_up(self, number: int, *frames: bytes) -> None:
        self._post(number, _Parcel(list(frames), last=True))

    def _post(self, number: int, parcel: _Parcel) -> None:
        if outbox := self._outboxes.get(number):
            self._loop.call_soon_threadsafe(outbox.put_nowait, parcel)

    def close(self) -> None:
        self.blockSignals(True)
        self._loop.call_soon_threadsafe(self._work.cancel)
        self._thread.join(_PARTING)

    def _main(self) -> None:
        # The loop is not closed, since iroh may still call back into it.
        try:
            self._loop.run_until_complete(self._work)
        except asyncio.CancelledError as stopped:
            # iroh frees the port when its last object goes, and these frames are in a cycle.
            traceback.clear_frames(stopped.__traceback__)

    async def _bind(self) -> Any:
        """Open the endpoint on its earlier port, if free, so that the friend finds it again."""
        for _ in range(_BIND_TRIES):  # the link before this one may still be closing
            with suppress(iroh.IrohError):
                return await iroh.Endpoint.bind(_options(self._identity, self._relay, self._port))
            await asyncio.sleep(_PARTING)
        return await iroh.Endpoint.bind(_options(self._identity, self._relay, 0))

    async def _run(self) -> None:
        try:
            ticket = self._address and iroh.EndpointTicket.from_string(self._address)
            friend = ticket and _by_accepted_relay(ticket.endpoint_addr(), self._relay)
            endpoint = await self._bind()
        except iroh.IrohError as error:
            self.failed.emit(_cause(error))
            return
        try:
            await (self._call(endpoint, friend) if friend else self._listen(endpoint))
        finally:
            await endpoint.close()

    async def _call(self, endpoint: Any, friend: Any) -> None:
        while True:
            try:
                async with asyncio.timeout(_SILENCE):
                    connection = await endpoint.connect(friend, _ALPN)
                    stream = await connection.open_bi()
                await self._talk(connection, stream)
            except (iroh.IrohError, TimeoutError) as error:
                self.troubled.emit(f"Your friend cannot be reached: {_cause(error)}.")
            await asyncio.sleep(_RETRY)

    async def _listen(self, endpoint: Any) -> None:
        try:
            if self._relay != NO_RELAY:
                await _within(_RELAY_WAIT, endpoint.online())
        except TimeoutError:
            self.troubled.emit("The relay does not answer, so only your own network can reach you.")
        address = str(iroh.EndpointTicket.from_addr(endpoint.addr()))
        self.listening.emit(address, int(endpoint.bound_sockets()[0].rpartition(":")[2]))
        room = asyncio.Semaphore(_CALLERS)
        async with asyncio.TaskGroup() as callers:
            while await room.acquire() and (incoming := await endpoint.accept_next()):
                answer = callers.create_task(self._answer(incoming))
                answer.add_done_callback(lambda _: room.release())

    async def _answer(self, incoming: Any) -> None:
        try:
            async with asyncio.timeout(_SILENCE):
                connection = await (await incoming.accept()).connect()
                stream = await connection.accept_bi()
            await self._talk(connection, stream)
        except (iroh.IrohError, TimeoutError) as error:
            self.troubled.emit(f"A call came, but could not be taken: {_cause(error)}.")

    async def _talk(self, connection: Any, stream: Any) -> None:
        number = next(self._numbers)
        outbox = self._outboxes[number] = asyncio.Queue[_Parcel]()
        self.opened.emit(number)
        tasks = [
            asyncio.create_task(self._read(number, stream.recv())),
            asyncio.create_task(self._write(outbox, stream.send())),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._outboxes[number]
            connection.close(0, b"")
            self.ended.emit(number)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, number: int, stream: Any) -> None:
        allowance = Allowance(time.monotonic(), stranger=not self._address)
        try:
            while True:
                size = int.from_bytes(await _within(_SILENCE, stream.read_exact(4)))
                allowance.spend(size, time.monotonic())
                frame = bytearray()
                while len(frame) < size:  # in parts, so that a slow line is not taken for silence
                    part = stream.read_exact(min(size - len(frame), 1 << 14))
                    frame += await _within(_SILENCE, part)
                if frame:
                    self.heard.emit(number, bytes(frame))
        except Rejected as rejected:
            self.overstepped.emit(number, rejected)
            await asyncio.sleep(2 * _PARTING)

    async def _write(self, outbox: asyncio.Queue[_Parcel], stream: Any) -> None:
        parcel = await outbox.get()  # not even a pulse goes before the first frame
        while True:
            if parcel.save:
                await asyncio.to_thread(_sync, parcel.save)
            for frame in parcel.frames:
                await stream.write_all(len(frame).to_bytes(4) + frame)
            if parcel.last:
                return await asyncio.sleep(_PARTING)  # for the reason to arrive
            try:
                async with asyncio.timeout(_PULSE):
                    parcel = await outbox.get()
            except TimeoutError:
                parcel = _Parcel([b""])
