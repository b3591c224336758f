"""Where the jobs' sockets are, and who may use them."""

from __future__ import annotations

import os
import socket
import stat
import struct

HELLO_WAIT = 1.0  # In seconds.


def socket_directory() -> str:
    return os.path.abspath(os.environ.get("OPLENS_SOCKET_DIR") or f"/tmp/oplens-{os.geteuid()}")


def require_own_directory(path: str) -> None:
    """Anyone can plant a folder or a link in /tmp."""
    status = os.lstat(path)
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid():
        raise PermissionError(f"{path} is not a directory of this user")


def peer_is_this_user(connection: socket.socket) -> bool:
    credentials = struct.Struct("iII")
    _, uid, _ = credentials.unpack(connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, credentials.size))
    return bool(uid == os.geteuid())
