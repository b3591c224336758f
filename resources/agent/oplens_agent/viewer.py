"""Talks to one viewer."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import socket
import threading
from typing import Any, Callable, Iterator

from .threads import POLL_INTERVAL, never_raises, start_thread
from .wire import COMMAND, DUMP, DUMP_END, MAX_PAYLOAD, NOTICE, TRACE, WINDOW_END, gzip_pieces, packet, receive_packet

MAX_QUEUED_WINDOWS = 4
MAX_QUEUED_MESSAGES = 1000
NEWS_INTERVAL = 0.25  # In seconds.


class Viewer:
    """One connection. Messages are queued, and packed and sent by a thread, so the job never waits for the viewer."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self._outbox: queue.SimpleQueue[tuple[bytes, int, dict[str, Any]] | None] = queue.SimpleQueue()
        self._sent_all = threading.Event()
        self._windows_queued = 0
        self._windows_sent = 0
        self._windows_dropped = 0
        self._news: Callable[[], Iterator[tuple[int, bytes]]] | None = None
        start_thread(self._send_queued)

    def commands(self) -> Iterator[bytes]:
        with contextlib.suppress(OSError):
            while True:
                kind, _, payload = receive_packet(self.connection)
                if kind == COMMAND:
                    yield payload

    def send(self, kind: int, message: dict[str, Any]) -> None:
        if self._outbox.qsize() < MAX_QUEUED_MESSAGES:
            self._outbox.put((b"", kind, message))

    def notify(self, code: str, detail: str = "") -> None:
        self.send(NOTICE, {"code": code, "detail": detail})

    def keep_up(self, news: Callable[[], Iterator[tuple[int, bytes]]]) -> None:
        """Sends those packets from now on. They are asked for only when the viewer has taken the ones before."""
        self._news = self._news or news
        self.notify("watching")

    def offer_window(self, export: Callable[[], tuple[bytes, dict[str, Any]]]) -> None:
        """Queues a window, or drops it without the cost of an export if the viewer is behind."""
        if self._windows_queued - self._windows_sent >= MAX_QUEUED_WINDOWS:
            self._windows_dropped += 1
            return
        trace, summary = export()
        self._outbox.put((trace, WINDOW_END, {**summary, "dropped": self._windows_dropped}))
        self._windows_queued += 1
        self._windows_dropped = 0

    def send_dump(self, content: bytes, outcome: dict[str, Any]) -> None:
        self._outbox.put((content, DUMP_END, outcome))

    def close(self, patience: float) -> None:
        self._outbox.put(None)
        self._sent_all.wait(patience)
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)  # Wakes whichever thread is still waiting on it.
        self._sent_all.wait(POLL_INTERVAL)

    def _send_queued(self) -> None:
        with self.connection, never_raises():
            for content, kind, message in iter(self._next_after_news, None):
                if kind == WINDOW_END:
                    for piece in filter(None, gzip_pieces(content)):
                        self._send_packet(TRACE, piece)
                    self._windows_sent += 1
                elif kind == DUMP_END:
                    for start in range(0, len(content), MAX_PAYLOAD):
                        self._send_packet(DUMP, content[start:start + MAX_PAYLOAD])
                self._send_packet(kind, json.dumps(message).encode())
        self._sent_all.set()

    def _next_after_news(self) -> tuple[bytes, int, dict[str, Any]] | None:
        while True:
            try:
                return self._outbox.get(timeout=NEWS_INTERVAL if self._news else None)
            except queue.Empty:
                pass
            finally:
                for kind, payload in self._news() if self._news else ():
                    self._send_packet(kind, payload)

    def _send_packet(self, kind: int, payload: bytes) -> None:
        self.connection.sendall(packet(kind, os.getpid(), payload), socket.MSG_NOSIGNAL)
