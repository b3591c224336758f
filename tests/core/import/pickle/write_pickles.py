"""Writes values as pickles of each protocol into a folder, and beside each what Python's pickle reads back from it."""
import gzip
import pickle
import pickletools
import random
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def spelt(value: Any) -> str:
    """As pickletest.cpp spells a value."""
    if isinstance(value, (list, tuple)):
        return "[" + "".join(spelt(item) + "," for item in value) + "]"
    if isinstance(value, dict):
        return "{" + "".join(f"{spelt(key)},{spelt(item)}," for key, item in value.items()) + "}"
    if isinstance(value, (str, bytes)):
        return "'" + (value if isinstance(value, str) else value.decode()) + "'"
    if isinstance(value, float):
        return f"f{struct.unpack('q', struct.pack('d', value))[0]}"
    return str(value if value is None or isinstance(value, bool) else (value + 2**63) % 2**64 - 2**63)


def random_value(generator: random.Random, earlier: list[Any], depth: int = 0) -> Any:
    kind = generator.randrange(8 if depth < 4 else 4)
    if kind == 0:
        return generator.getrandbits(generator.randrange(1, 70)) * generator.choice([1, -1])
    if kind == 1:
        return "é" * generator.randrange(3) + "x" * generator.choice([0, 1, 7, 8, 9, 300])
    if kind == 2:
        return generator.choice([None, True, False, generator.random()])
    if kind == 3:
        return generator.choice(earlier[:30]) if earlier else 0
    items = [random_value(generator, earlier, depth + 1) for _ in range(generator.randrange(5))]
    earlier.append(tuple(items) if kind == 4 else items if kind == 5 else dict(enumerate(items)))
    return earlier[-1]


def values(protocol: int) -> Iterator[tuple[str, Any]]:
    empty: list[int] = []
    earlier: list[Any] = []
    generator = random.Random(protocol)
    yield "numbers", [sign * (2**bits + step) for bits in (0, 8, 16, 31, 32, 62, 63, 64, 70) for step in (-1, 0)
                      for sign in (1, -1)] + [0.0, -1.5, 1e300]
    yield "texts", ["", "显存", "a" * 255, "b" * 256, "c" * 300_000] + ([b"raw", b"d" * 300] if protocol > 2 else [])
    yield "siblings", [empty, empty, {"one": empty}, (), (empty,), [[empty]]]
    yield "batches", {"list": [{"n": n} for n in range(2001)], "dict": {n: str(n) for n in range(2001)}}
    yield "random", [random_value(generator, earlier) for _ in range(3000)]
    yield "bare", 7


for protocol in range(2, 6):
    for name, value in values(protocol):
        content = pickle.dumps(value, protocol)
        for way, written in ("plain", content), ("lean", pickletools.optimize(content)), ("gz", gzip.compress(content)):
            path = Path(sys.argv[1], f"{name}-{protocol}-{way}")
            path.with_suffix(".pickle").write_bytes(written)
            path.with_suffix(".txt").write_text(spelt(pickle.loads(content)), encoding="utf-8")
