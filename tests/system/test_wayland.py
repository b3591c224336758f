"""The window under the compositor Sway. scripts/test-wayland runs it. Usage: test_wayland.py PROGRAM

Sway takes an Xvfb for its screen, keyboard and mouse. So xdotool's input reaches Oplens as real Wayland events, and
Oplens itself has no X display.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)

# The file manager floats over the corner of the screen, which Oplens fills.
CONFIGURATION = """
xwayland disable
swaybg_command -
default_border none
output * mode 1280x720
for_window [title="^Files$"] floating enable, border none, resize set 100 60, move position 1180 660
"""


def eventually(attempt, what):
    """Repeats the attempt until it gives something, since nothing tells when the window has dealt with input."""
    deadline = time.monotonic() + 60
    while not (outcome := attempt()):
        assert time.monotonic() < deadline, f"In vain: {what}"
        time.sleep(0.2)
    return outcome


def write_trace(path):
    """Wherever the pointer is on its timeline, it is over a call that lasts for the whole recording."""
    path.write_text(json.dumps({"schemaVersion": 1, "traceEvents": [
        {"ph": "X", "cat": "cpu_op", "name": "aten::矩阵", "pid": 1, "tid": thread, "ts": 1000, "dur": 800_000}
        for thread in range(1, 60)]}))
    return path


class OnWayland(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        runtime = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (runtime / "config").write_text(CONFIGURATION)
        xvfb = cls.start(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], cls.addClassCleanup)
        cls.screen = {"DISPLAY": ":" + xvfb.stdout.readline().strip()}
        cls.session = {"PATH": "/usr/bin", "LANG": "C.UTF-8", "XDG_RUNTIME_DIR": str(runtime), "NO_AT_BRIDGE": "1",
                       "XDG_SESSION_TYPE": "wayland", "SWAYSOCK": str(runtime / "sway.sock")}
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}  # Sway refuses to be root.
        if user:
            shutil.chown(runtime, **user)
        cls.start(["sway", "--config", runtime / "config"], cls.addClassCleanup, **user,
                  env={**cls.session, **cls.screen, "WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"})
        cls.session["WAYLAND_DISPLAY"] = eventually(lambda: next(runtime.glob("wayland-?"), None), "Sway starts").name

    @staticmethod
    def start(command, add_cleanup, **options):
        process = subprocess.Popen(command, text=True, **{"stdout": subprocess.PIPE, **options})
        add_cleanup(process.communicate)
        add_cleanup(process.terminate)
        return process

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**self.session, "HOME": str(self.home)}
        self.start([PROGRAM, write_trace(self.home / "first.json")], self.addCleanup, env=self.environment)
        self.await_window("first")
        self.output("wl-copy", "--clear")

    def output(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, timeout=60).stdout

    def input(self, words):
        subprocess.run(["xdotool", *words.split()], env=self.screen, check=True)

    def windows(self):
        return self.output("swaymsg", "--raw", "--type", "get_tree").decode()

    def await_window(self, title):
        eventually(lambda: f'"name": "{title}' in self.windows(), f"a window is named {title}")

    def copied(self, words, pattern, kind="text/plain"):
        def attempt():
            self.input(words)
            time.sleep(0.5)
            return re.search(pattern.encode(), self.output("wl-paste", "--type", kind))
        return eventually(attempt, f"{words} copies {pattern}")

    def show_timeline(self):
        self.copied("key ctrl+shift+s", "^first")  # Now the profile is open.
        self.input("key ctrl+shift+p sleep 1 type timeline")
        self.input("key Return")

    def dragged_milliseconds(self):
        self.output("wl-copy", "--clear")
        return float(self.copied("mousemove 600 250 mousedown 1 mousemove 700 280 mousemove 800 310 mouseup 1 "
                                 "sleep 0.3 key ctrl+c", r"^([\d.]+) ms on [2-9] tracks")[1])

    def drop(self, actions, *paths):
        """Returns what the file manager makes of it."""
        log = self.home / "filemanager.log"
        with log.open("w") as lines:
            self.start([sys.executable, Path(__file__).with_name("filemanager.py"), actions, *map(Path.as_uri, paths)],
                       self.addCleanup, env=self.environment, stdout=lines)
        self.await_window("Files")
        eventually(lambda: "dragging" in log.read_text() or self.input(
            "mouseup 1 mousemove 1260 690 mousedown 1 sleep 0.2 mousemove 1230 690 mousemove 1200 690 sleep 1"),
            "a drag begins")
        self.input("mousemove 700 400 sleep 1 mousemove 710 400 sleep 1 mouseup 1")
        return eventually(lambda: "ended" in log.read_text() and log.read_text(), "the drag ends")

    def test_keys_open_a_menu_and_close_a_tab(self):
        self.input("key alt+f sleep 1 key d")
        self.await_window("Simulated GPU job")
        self.input("key ctrl+w")
        self.await_window("first")

    def test_a_click_selects_a_call_whose_facts_can_be_pasted_elsewhere(self):
        self.show_timeline()
        self.copied("mousemove 700 250 click 1 sleep 0.3 key ctrl+c", "(?s)^aten::矩阵.*800 ms")

    def test_a_drag_selects_an_area_and_the_wheel_zooms(self):
        self.show_timeline()
        before = self.dragged_milliseconds()
        self.input("keydown ctrl click --repeat 4 4 keyup ctrl")
        eventually(lambda: self.dragged_milliseconds() < 0.8 * before, "the same drag selects less time")

    def test_the_context_menu_copies_a_picture_in_both_formats(self):
        self.show_timeline()
        self.dragged_milliseconds()
        self.copied("click 3 sleep 1 key p", r"^.PNG\r\n", "image/png")
        self.assertEqual(self.output("wl-paste", "--type", "image/svg+xml")[:4], b"<svg")

    def test_a_path_from_elsewhere_can_be_pasted(self):
        self.start(["wl-copy", "--foreground", write_trace(self.home / "粘贴 é.json")], self.addCleanup,
                   env=self.environment)
        self.input("key ctrl+o")
        self.await_window("Open a trace")
        self.input("sleep 1 key ctrl+v sleep 1 key Return")
        self.await_window("粘贴 é")

    def test_dropped_files_open_and_are_only_copied(self):
        outcome = self.drop("either", write_trace(self.home / "a b.json"), write_trace(self.home / "轨迹 #2%.json"))
        self.assertEqual(outcome, "dragging\nended: copy\n")
        self.await_window("轨迹 #2%")
        self.input("mousemove 700 400 key ctrl+w")
        self.await_window("a b")

    def test_a_drop_that_could_only_move_a_profile_is_refused(self):
        self.assertIn("refused", self.drop("move", write_trace(self.home / "second.json")))
        self.assertNotIn('"name": "second', self.windows())


if __name__ == "__main__":
    unittest.main()
