#!/usr/bin/env python3
"""Write the events of a trace from make_trace.py as a Perfetto protobuf trace, with all of their arguments.

Names are interned, as Perfetto's SDK writes them, or with --inline repeated in each event, as converters do.
"""
import argparse
import json
import re
import struct
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

BEGIN, END, INSTANT = 1, 2, 3
CATEGORIES, EVENT_NAMES, ARGUMENT_NAMES = 1, 2, 3
Event = dict[str, Any]


def varint(value: int) -> bytes:
    value &= (1 << 64) - 1
    out = bytearray()
    while value > 127:
        out.append(value & 127 | 128)
        value >>= 7
    out.append(value)
    return bytes(out)


def number(field: int, value: int) -> bytes:
    return varint(field << 3) + varint(value)


def nested(field: int, content: bytes) -> bytes:
    return varint(field << 3 | 2) + varint(len(content)) + content


def nanoseconds(microseconds: str) -> int:
    return int(microseconds.replace(".", ""))  # They all have three decimals.


@lru_cache(maxsize=1 << 16, typed=True)
def value_field(value: int | float | str) -> bytes:
    if isinstance(value, int):
        return number(4, value)
    if isinstance(value, float):
        return varint(5 << 3 | 1) + struct.pack("<d", value)
    return nested(9 if value.startswith("[") else 6, value.encode())


def events_of(text: str) -> Iterator[Event]:
    """Each has the id of the flow event that follows it. Times stay text, which keeps their digits."""
    text = re.sub(r'("ts"|"dur"): ([\d.]+)', r'\1: "\2"', text)
    decoder, position = json.JSONDecoder(), text.index("{", text.index('"traceEvents"'))
    held: Event = {}
    while position >= 0:
        event, end = decoder.raw_decode(text, position)
        position = text.find("{", end)
        if event["ph"] in "sf":
            held["flow"] = event["id"]
            continue
        if held:
            yield held
        held = event
    yield held


class Writer:
    def __init__(self, out: IO[bytes], inline: bool) -> None:
        self.out, self.inline = out, inline
        self.uuids: dict[tuple[object, ...], int] = {}
        self.names: dict[tuple[int, int, str], bytes] = {}
        self.new_entries = b""
        self.packet(number(13, 1))

    def packet(self, fields: bytes) -> None:
        self.out.write(nested(1, b"\x50\x01" + fields))

    def name(self, table: int, id_field: int, text_field: int, text: str) -> bytes:
        key = (table, id_field, text)
        if key not in self.names:
            iid = len(self.names) + 1
            self.names[key] = nested(text_field, text.encode()) if self.inline else number(id_field, iid)
            self.new_entries += b"" if self.inline else nested(table, number(1, iid) + nested(2, text.encode()))
        return self.names[key]

    def track(self, *key: object) -> int:
        """That of a process, or with a second key that of one of its threads."""
        if key not in self.uuids:
            owner = (number(5, self.track(key[0])) + nested(2, f"thread {key[1]}".encode()) if len(key) == 2
                     else nested(3, number(1, key[0] if isinstance(key[0], int) else -1)))
            self.uuids[key] = 0x9E3779B97F4A7C15 * (len(self.uuids) + 1) % (1 << 64)
            self.packet(nested(60, number(1, self.uuids[key]) + owner))
        return self.uuids[key]

    def add(self, event: Event) -> None:
        # Ranges on a stream need not nest with its kernels, so they get a track of their own.
        thread = f"{event['tid']} ranges" if event.get("cat") == "gpu_user_annotation" else event["tid"]
        track = number(11, self.track(event["pid"], thread))
        fields = [self.name(CATEGORIES, 3, 22, event.get("cat", "")), self.name(EVENT_NAMES, 10, 23, event["name"]),
                  number(9, BEGIN if "dur" in event else INSTANT), track]
        for key, value in event.get("args", {}).items():
            text = json.dumps(value) if isinstance(value, list) else value
            fields.append(nested(4, self.name(ARGUMENT_NAMES, 1, 10, key) + value_field(text)))
        if "flow" in event:
            fields.append(varint(47 << 3 | 1) + struct.pack("<Q", event["flow"]))
        interned = nested(12, self.new_entries) if self.new_entries else b""
        self.new_entries = b""
        start = nanoseconds(event["ts"])
        self.packet(number(8, start) + b"\x68\x02" + interned + nested(11, b"".join(fields)))
        if "dur" in event:
            self.packet(number(8, start + nanoseconds(event["dur"])) + b"\x68\x02" + nested(11, number(9, END) + track))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--inline", action="store_true", help="intern nothing")
    parser.add_argument("trace", type=Path, metavar="JSON", help="a trace from make_trace.py")
    parser.add_argument("out", type=Path, metavar="OUT", help="trace file to write")
    options = parser.parse_args()
    with options.out.open("wb") as out:
        writer = Writer(out, options.inline)
        for event in events_of(options.trace.read_text()):
            if event["ph"] != "M":
                writer.add(event)


if __name__ == "__main__":
    main()
