"""Live play on a daemon, as a lockstep peer or a thin client."""

import ctypes
import math
import os
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from . import _structs
from ._library import Handle, call, encode, encode_all, whole
from ._records import name_of, record
from .errors import InputError, NotFoundError
from .frames import Frame, Subscription, subscription_struct
from .notices import Notice, NoticeKind, Outcome, Result, Seat, SeatState, result_of, take_notices
from .orders import NameKind, Order, order_struct
from .world import World, find_id, frozen_world, thread_count

__all__ = [
    "Client",
    "Notice",
    "NoticeKind",
    "Outcome",
    "Peer",
    "Result",
    "Seat",
    "SeatState",
    "State",
    "Status",
    "ThinClient",
]

# It is in the order of its numbers in phalanx.h, with "unknown" for a newer library's.
State = Literal[
    "connecting", "loading", "waiting", "playing", "paused", "ended", "reconnecting", "unknown"
]

_UNREADY, _UNBUFFERED, _RECONNECT = 1, 2, 4
_MAX_RECONNECT_TIMEOUT_S = 86_400
_IDLE_S = 0.001

SomeClient = TypeVar("SomeClient", bound="Client")


@dataclass(frozen=True)
class Status:
    state: State
    has_advanced: bool
    tick: int
    daemon_tick: int
    tick_rate_hz: int
    fraction: float
    buffer_ms: float
    round_trip_ms: float | None
    is_lockstep: bool
    own_teams: list[int]
    paused_by: int | None
    phase_left_ms: int
    speed_percent: int
    dropped_notices: int
    end_reason: str


def _options_struct(
    *,
    address: str,
    seats: Sequence[str],
    token: str,
    name: str,
    subscription: Subscription | None,
    ready: bool,
    buffered: bool,
    ca_file: str | os.PathLike[str] | None,
    reconnect: bool,
    reconnect_timeout_s: float,
    threads: int | None = 1,
) -> Any:
    if not 0 < reconnect_timeout_s <= _MAX_RECONNECT_TIMEOUT_S:
        raise InputError(
            f"reconnect_timeout_s must be above 0 and at most a day, not {reconnect_timeout_s}"
        )
    wanted_seats = encode_all([seats] if isinstance(seats, str) else seats)
    return _structs.new(
        _structs.client_options,
        flags=(0 if ready else _UNREADY)
        | (0 if buffered else _UNBUFFERED)
        | (_RECONNECT if reconnect else 0),
        address=encode(address),
        name=encode(name),
        token=encode(token),
        seats=wanted_seats,
        seat_count=len(wanted_seats),
        threads=thread_count(threads),
        subscription=ctypes.pointer(subscription_struct(subscription or Subscription())),
        ca_file=encode(os.fspath(ca_file or "")),
        reconnect_timeout_ms=math.ceil(1000 * reconnect_timeout_s),
    )


class Client:
    """What peers and thin clients share. Connecting returns at once; failures show in the polls."""

    def __init__(self, opener: str, options: Any) -> None:
        self._handle = Handle("client", opener, ctypes.byref(options))
        # Held while the library's text, which another thread's poll would free, is being read.
        self._lock = threading.RLock()
        self._team_count = 0

    def close(self) -> None:
        """Leaves the match. Worlds and frames that came from it stay valid."""
        with self._lock:
            self._handle.close()

    def __enter__(self: SomeClient) -> SomeClient:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def poll(self) -> Status:
        """Moves on by at most one tick or frame, and never waits."""
        with self._lock:
            status = self._handle.get("client_poll", _structs.client_status)
            self._team_count = status.team_count
            return record(
                Status,
                status,
                state=name_of(status.state, State),
                round_trip_ms=None if status.round_trip_ms < 0 else status.round_trip_ms,
                own_teams=[t for t in range(status.team_count) if status.own_teams >> t & 1],
                paused_by=None if status.paused_by < 0 else status.paused_by,
            )

    def wait(self, timeout_s: float | None = None) -> Status:
        """Polls until there is a new tick or frame, the match is over, or the time is up."""
        started = time.monotonic()
        while True:
            status = self.poll()
            is_late = timeout_s is not None and time.monotonic() - started >= timeout_s
            if status.has_advanced or status.state == "ended" or is_late:
                return status
            time.sleep(_IDLE_S)

    def order(self, team: int | str, order: Order, wanted_tick: int = 0) -> int:
        """Gives the sequence number of the notice that will tell what became of the order."""
        struct, sequence = order_struct(order, team, self._find_id, wanted_tick), ctypes.c_uint32()
        call("client_order", self._handle.value, ctypes.byref(struct), ctypes.byref(sequence))
        return sequence.value

    def set_ready(self, ready: bool = True) -> None:
        call("client_set_ready", self._handle.value, int(ready))

    def set_paused(self, paused: bool = True) -> None:
        """Asks for a pause, or for its end. A notice brings the answer."""
        call("client_set_paused", self._handle.value, int(paused))

    def notices(self) -> list[Notice]:
        """Takes those that the polls have brought, oldest first."""
        with self._lock:
            return take_notices(self._handle, "client_next_notice")

    def seats(self) -> list[Seat]:
        """One for each team, in the order of their numbers."""
        with self._lock:
            found = [
                self._handle.get("client_get_seat", _structs.seat, team)
                for team in range(self._team_count)
            ]
            return [
                record(
                    Seat,
                    s,
                    state=name_of(s.state, SeatState),
                    outcome=name_of(s.outcome, Outcome),
                )
                for s in found
            ]

    def result(self) -> Result:
        """Raises StateError until the match has ended."""
        with self._lock:
            return result_of(self._handle.get("client_get_result", _structs.result), self.seats())

    def subscribe(self, subscription: Subscription) -> None:
        struct = subscription_struct(subscription)
        call("client_subscribe", self._handle.value, ctypes.byref(struct))

    def frame(self) -> Frame:
        """The present frame."""
        return Frame(Handle("frame", "client_open_frame", self._handle.value))

    def frames(self) -> Iterator[Frame]:
        """Waits for each frame, until the match is over."""
        while self.wait().has_advanced:
            yield self.frame()

    def _find_id(self, kind: NameKind, key: int | str) -> int:
        if not isinstance(key, str):
            return whole(key, kind)
        return self._find_name(kind, key)

    def _find_name(self, kind: NameKind, name: str) -> int:
        raise NotImplementedError


class Peer(Client):
    """Simulates the daemon's match on a thread of its own, and checks every tick's hashes."""

    def __init__(
        self,
        address: str,
        *,
        seats: Sequence[str] = (),
        token: str = "",
        name: str = "python",
        subscription: Subscription | None = None,
        ready: bool = True,
        buffered: bool = False,
        threads: int | None = 1,
        ca_file: str | os.PathLike[str] | None = None,
        reconnect: bool = False,
        reconnect_timeout_s: float = 60,
    ) -> None:
        options = _options_struct(
            address=address,
            seats=seats,
            token=token,
            name=name,
            subscription=subscription,
            ready=ready,
            buffered=buffered,
            ca_file=ca_file,
            reconnect=reconnect,
            reconnect_timeout_s=reconnect_timeout_s,
            threads=threads,
        )
        super().__init__("peer_connect", options)

    def world(self) -> World:
        """The present tick, frozen. Clone it to look ahead."""
        return frozen_world(self._open_world())

    def ticks(self) -> Iterator[World]:
        """Waits for each tick, until the match is over."""
        while self.wait().has_advanced:
            yield self.world()

    def _open_world(self) -> Handle:
        return Handle("world", "peer_open_world", self._handle.value)

    def _find_name(self, kind: NameKind, name: str) -> int:
        return find_id(self._open_world(), kind, name)


class ThinClient(Client):
    """Follows the daemon's match by its frames, through its seat's fog of war."""

    def __init__(
        self,
        address: str,
        *,
        seat: str | None = None,
        token: str = "",
        name: str = "python",
        subscription: Subscription | None = None,
        ready: bool = True,
        buffered: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        reconnect: bool = False,
        reconnect_timeout_s: float = 60,
    ) -> None:
        options = _options_struct(
            address=address,
            seats=[] if seat is None else [seat],
            token=token,
            name=name,
            subscription=subscription,
            ready=ready,
            buffered=buffered,
            ca_file=ca_file,
            reconnect=reconnect,
            reconnect_timeout_s=reconnect_timeout_s,
        )
        super().__init__("thin_connect", options)

    def _find_name(self, kind: NameKind, name: str) -> int:
        frame = self.frame()
        setup = frame.setup
        names_by_kind: dict[str, list[str]] = {
            "team": [team.name for team in setup.teams],
            "type": [style.name for style in setup.agent_styles],
            "regiment": ["", *setup.regiment_names],
            "obstacle": ["", *(style.name for style in frame.obstacle_styles)],
        }
        names = names_by_kind[kind]
        if not name or name not in names:
            raise NotFoundError(f"this client knows no {kind} {name!r}")
        return names.index(name)
