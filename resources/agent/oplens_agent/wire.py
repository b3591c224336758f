"""The packets that the agent and a viewer exchange."""

from __future__ import annotations

import socket
import struct
import zlib
from typing import Iterator

WIRE_VERSION = 1
HELLO, COMMAND, TRACE, WINDOW_END, NOTICE, STACKS, LOG, SLOW_STEP, DUMP, DUMP_END = b"HCTWNSLXDE"
HEADER = struct.Struct("<II")
MAX_PAYLOAD = 1 << 20

# The records of a log packet. Their times are in microseconds.
STEP = struct.Struct("<QIII")  # End << 8 | flags, duration, wait for data, garbage collection.
READING = struct.Struct("<Qd")  # Step << 8 | the place of its name, value.
LONGEST_TIME = 2**32 - 1
MARKED, TRAINING, EVALUATION, GENERATION, INFERENCE, PREFILL = range(6)
KIND_BITS, PROFILED = 0x0F, 0x10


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
