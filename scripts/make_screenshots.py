#!/usr/bin/env python3
"""Takes the manual's pictures from the real window. Usage: make_screenshots.py OPLENS [NAME...]

It needs an empty display with no window manager, which scripts/screenshots provides.
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DEMO = "resources/demo/Simulated GPU job"
SAMPLES = "tests/data/samples"
# The window at its first size, without the status line, which shows the profile's path.
SCREEN = ("import", "-silent", "-window", "root", "-crop", "1280x696+0+0", "+repage")
POINTER_AWAY = ("mousemove", "1900", "1000")
PATIENCE_SECONDS = 60


@dataclass
class Picture:
    profile: str
    view: str
    state: dict[str, object] = field(default_factory=dict)  # The view's part of a saved view.
    gestures: tuple[str, ...] = ()  # Each is a call of xdotool.
    is_exported: bool = False  # By `oplens export`, and so without the window around it.


PICTURES = {
    "overview": Picture(DEMO, "overview"),
    "first-diagnosis": Picture(DEMO, "overview", gestures=(
        "mousemove 260 252 click 1", "mousemove 820 524 click --repeat 2 --delay 50 1")),
    "findings": Picture("tests/data/faults/slow_loader.json.gz", "findings"),
    "timeline": Picture(DEMO, "timeline"),
    "what-if": Picture(DEMO, "what_if", {"changes": ["straggler"]}),
    "operators": Picture(f"{SAMPLES}/onnxruntime/conv_opt_all.json", "operators"),
    "roofline": Picture(DEMO, "roofline"),
    "stragglers": Picture("tests/data/faults/ddp_straggler", "cluster"),
    "compare": Picture(f"{SAMPLES}/pytorch/after.pt.trace.json.gz", "compare",
                       {"base": str(ROOT / SAMPLES / "pytorch/before.pt.trace.json.gz")}),
    "serving": Picture("tests/data/faults/server", "serving"),
    "memory": Picture(f"{SAMPLES}/memory-snapshot/constructed_oom.pickle", "memory"),
    "hangs": Picture(f"{SAMPLES}/flight-recorder/gloo_stalled", "hangs"),
    "live": Picture("tests/data/formats/recording-1-watched.oplens", "trends"),
    "export": Picture(DEMO, "steps", is_exported=True),
    "query": Picture(DEMO, "query"),
    "mindspore": Picture(f"{SAMPLES}/mindspore/constructed_ascend", "steps"),
}


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS).stdout


def wait_until_still() -> None:
    """Nothing tells from outside that the window is done, so it must look the same for two seconds."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    frames: list[bytes] = []
    while len(frames) < 3 or len(set(frames[-3:])) > 1 or not any(frames[-1]):
        if time.monotonic() > deadline:
            raise TimeoutError("the window does not settle")
        time.sleep(1)
        frames.append(output(*SCREEN, "rgb:-"))


def photograph(program: str, picture: Picture, home: Path, target: Path) -> None:
    saved_view = home / "picture.oplens-view"
    saved_view.write_text(json.dumps({"format": "oplens-view", "schema_version": 1, "page": picture.view,
                                      "profile": str(ROOT / picture.profile), "views": {picture.view: picture.state}}))
    output("xdotool", *POINTER_AWAY)
    with subprocess.Popen([program, saved_view, "--set", "theme=light"]) as window:
        try:
            wait_until_still()
            for gesture in picture.gestures:
                output("xdotool", *gesture.split(), *POINTER_AWAY)
                wait_until_still()
            output(*SCREEN, target)
        finally:
            window.terminate()


def main(program: str, *names: str) -> None:
    for name in names or PICTURES:
        picture = PICTURES[name]
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "CACHE", "STATE")}
            os.environ |= {"LANGUAGE": "en", "QT_QPA_PLATFORM": "xcb"}
            taken = Path(folder) / "picture.png"
            if picture.is_exported:
                output(program, "export", ROOT / picture.profile, picture.view, "-o", taken)
            else:
                photograph(program, picture, Path(folder), taken)
            output("convert", taken, "-strip", "+dither", "-colors", "255", f"png8:{ROOT}/docs/images/{name}.png")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
