"""Accepts viewers on the job's socket."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import socket
import time
from typing import Callable

from .sockets import HELLO_WAIT, peer_is_this_user, require_own_directory, socket_directory
from .threads import HANDOVER_WAIT, start_thread
from .viewer import Viewer


class Listener:
    """The job's socket. Each viewer is served on a thread of its own."""

    def __init__(self, serve: Callable[[Viewer], None]) -> None:
        self._serve = serve
        self._viewers: set[Viewer] = set()
        directory = socket_directory()
        os.makedirs(directory, 0o700, exist_ok=True)
        require_own_directory(directory)
        os.chmod(directory, 0o700)

        # Viewers remove sockets that refuse them, so this one gets its name only once it listens.
        self._path = os.path.join(directory, f"{os.getpid()}.sock")
        unready_path = os.path.join(directory, f"{os.getpid()}.new")
        with contextlib.suppress(FileNotFoundError):
            os.unlink(unready_path)
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        self._socket.setblocking(True)  # The job may have set a default timeout.
        self._socket.bind(unready_path)
        self._socket.listen()
        os.rename(unready_path, self._path)
        start_thread(self._accept_viewers)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            os.unlink(self._path)
        self._socket.close()
        deadline = time.monotonic() + HANDOVER_WAIT
        for viewer in list(self._viewers):
            viewer.close(patience=max(0.0, deadline - time.monotonic()))

    def leave_to_parent(self) -> None:
        """While a forked child holds copies of the sockets, viewers would not see the job end."""
        self._socket.close()
        for viewer in self._viewers:
            viewer.connection.close()

    def _accept_viewers(self) -> None:
        while True:
            try:
                connection, _ = self._socket.accept()
            except OSError as error:
                if error.errno not in (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ECONNABORTED):
                    return
                time.sleep(HELLO_WAIT)
            else:
                start_thread(functools.partial(self._welcome, connection))

    def _welcome(self, connection: socket.socket) -> None:
        if not peer_is_this_user(connection):
            connection.close()
            return
        connection.setblocking(True)
        viewer = Viewer(connection)
        self._viewers.add(viewer)
        try:
            self._serve(viewer)
        finally:
            viewer.close(patience=0)
            self._viewers.discard(viewer)
