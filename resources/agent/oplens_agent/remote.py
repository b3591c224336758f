"""The program at the far end of ssh, which lists jobs and relays to one."""

from __future__ import annotations

import contextlib
import os
import socket
import sys

from .sockets import HELLO_WAIT, peer_is_this_user, require_own_directory, socket_directory
from .threads import start_thread
from .wire import MAX_PAYLOAD, packet, receive_packet


def connect(name: str) -> socket.socket:
    directory = socket_directory()
    require_own_directory(directory)
    connection = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
    connection.settimeout(HELLO_WAIT)
    try:
        connection.connect(os.path.join(directory, name))
        if not peer_is_this_user(connection):
            raise PermissionError("the job belongs to another user")
    except OSError:
        connection.close()
        raise
    return connection


def write_out(data: bytes) -> None:
    while data:
        data = data[os.write(sys.stdout.fileno(), data):]


def list_jobs() -> int:
    directory = socket_directory()
    names = os.listdir(directory) if os.path.isdir(directory) else []
    for name in sorted(name for name in names if name.endswith(".sock")):
        with contextlib.suppress(OSError):
            try:
                with connect(name) as connection:
                    write_out(packet(*receive_packet(connection)))
            except ConnectionRefusedError:  # Its job was killed.
                os.unlink(os.path.join(directory, name))
    return 0


def relay(pid: int) -> int:
    try:
        connection = connect(f"{pid}.sock")
    except OSError as error:
        print(f"No job with pid {pid} can be attached to: {error.strerror or error}", file=sys.stderr)
        return 1
    connection.settimeout(None)

    def forward_commands() -> None:
        try:
            for data in iter(lambda: os.read(sys.stdin.fileno(), MAX_PAYLOAD), b""):
                connection.sendall(data)
        finally:
            connection.shutdown(socket.SHUT_RDWR)

    start_thread(forward_commands)
    with contextlib.suppress(OSError):
        for data in iter(lambda: connection.recv(MAX_PAYLOAD), b""):
            write_out(data)
    return 0


def main(arguments: list[str]) -> int:
    if arguments == ["list"]:
        return list_jobs()
    if len(arguments) == 2 and arguments[0] == "relay" and arguments[1].isdecimal():
        return relay(int(arguments[1]))
    print("usage: oplens_agent.py list | relay PID", file=sys.stderr)
    return 2
