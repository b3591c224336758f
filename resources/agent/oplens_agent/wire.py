"""The packets that the agent and a viewer exchange."""

from __future__ import annotations

import socket
import struct
import zlib
from typing import Iterator

WIRE_VERSION = 1
HELLO, COMMAND, TRACE, WINDOW_END, NOTICE, STACKS = b"HCTWNS"
HEADER = struct.Struct("<II")
MAX_PAYLOAD = 1 << 20


def packet(kind: int, pid: int, payload: bytes) -> bytes:
    return HEADER.pack(kind << 24 | pid, len(payload)) + payload


def receive_exactly(connection: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        piece = connection.recv(size - len(data))
        if not piece:
            raise ConnectionError("the connection has ended")
        data += piece
    return data


def receive_packet(connection: socket.socket) -> tuple[int, int, bytes]:
    """Returns the kind, the pid and the payload."""
    header, size = HEADER.unpack(receive_exactly(connection, HEADER.size))
    if size > MAX_PAYLOAD:
        raise ConnectionError("oversized packet")
    return header >> 24, header & 0xFFFFFF, receive_exactly(connection, size)


def gzip_pieces(data: bytes) -> Iterator[bytes]:
    packer = zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
    stride = MAX_PAYLOAD // 2  # Leaves room for data that grows when packed.
    for start in range(0, len(data), stride):
        yield packer.compress(data[start:start + stride])
    yield packer.flush()
