"""A client of the agent's wire format, independent of Oplens's own."""

import collections
import gzip
import json
import struct

TRAINING, EVALUATION, GENERATION, INFERENCE, PREFILL = range(1, 6)
Step = collections.namedtuple("Step", "number end seconds data_wait collecting kind is_profiled")


def packet(kind, payload):
    return struct.pack("<II", ord(kind) << 24, len(payload)) + payload


class Window:
    def __init__(self, summary, packed_trace):
        self.summary = summary
        self.events = json.loads(gzip.decompress(packed_trace))["traceEvents"]
        self.steps = max(0, self.count("oplens::step") - 1)

    def named(self, name):
        return [event for event in self.events if event.get("name") == name]

    def count(self, name):
        return len(self.named(name))


class Past:
    """What a job has kept. Times are in seconds."""

    def __init__(self):
        self.steps, self.readings, self.slow_steps = [], {}, {}

    def add_log(self, payload):
        head, _, records = payload.partition(b"\n")
        head = json.loads(head)
        size = 20 * head["steps"]
        for number, (word, *times) in enumerate(struct.iter_unpack("<QIII", records[:size]), head["first_step"]):
            self.steps.append(Step(number, ((word >> 8) + head["clock_us"]) / 1e6, *(time / 1e6 for time in times),
                                   word & 15, bool(word & 16)))
        for word, value in struct.iter_unpack("<Qd", records[size:]):
            self.readings.setdefault(head["names"][word & 255][0], []).append((word >> 8, value))


class Viewer:
    """The least that speaks the wire format."""

    def __init__(self, incoming, write):
        self.incoming, self.write = incoming, write
        kind, self.pid, self.hello_text = self.read_packet()
        assert kind == "H"
        self.hello = json.loads(self.hello_text)

    def read_packet(self):
        head = self.incoming.read(8)
        if not head:
            return None, None, None
        header, size = struct.unpack("<II", head)
        assert size <= 1 << 20
        return chr(header >> 24), header & 0xFFFFFF, self.incoming.read(size)

    def start(self, **options):
        self.write(packet("C", json.dumps({"command": "start", **options}).encode()))
        return self.next()

    def stop(self):
        self.write(packet("C", b'{"command": "stop"}'))

    def dump(self, what):
        """Returns the file and its code."""
        self.write(packet("C", json.dumps({"command": "dump", "what": what}).encode()))
        content = b""
        while (item := self.read_packet())[0] == "D":
            content += item[2]
        assert item[0] == "E"
        return content, json.loads(item[2])["code"]

    def watch(self):
        self.write(packet("C", b'{"command": "watch"}'))
        past = Past()
        while (item := self.read_packet())[0] != "N":
            if item[0] == "L":
                past.add_log(item[2])
            else:
                past.slow_steps[json.loads(item[2])["step"]] = json.loads(item[2])
        self.close()
        return past

    def next(self):
        """Returns a window, the code of a notice, or None at the end."""
        trace = b""
        while True:
            kind, _, payload = self.read_packet()
            if kind == "T":
                trace += payload
            elif kind == "W":
                return Window(json.loads(payload), trace)
            elif kind == "N":
                self.detail = json.loads(payload)["detail"]
                return json.loads(payload)["code"]
            else:
                return None

    def windows_until(self, code):
        windows = []
        while isinstance(item := self.next(), Window):
            windows.append(item)
        assert item == code, f"expected {code}, got {item}: {self.detail}"
        return windows

    def capture(self, **options):
        assert self.start(**options) == "started"
        (window,) = self.windows_until("done")
        return window
