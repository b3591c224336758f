"""Stands for a file manager: a drag from its window offers the URIs, to move, or to either copy or move.

It prints a line when a drag begins, and its outcome when it ends. Usage: filemanager.py move|either URI...
"""
import sys

import gi  # type: ignore

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk  # type: ignore  # noqa: E402

ACTIONS = {"move": Gdk.DragAction.MOVE, "either": Gdk.DragAction.COPY | Gdk.DragAction.MOVE}

files = Gtk.Button(label="Files")
files.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], ACTIONS[sys.argv[1]])
files.drag_source_add_uri_targets()
files.connect("drag-begin", lambda *_: print("dragging", flush=True))
files.connect("drag-data-get", lambda _widget, _drag, data, *_: data.set_uris(sys.argv[2:]))
files.connect("drag-failed", lambda *_: print("refused", flush=True))
files.connect("drag-end", lambda _widget, drag: print("ended:", *drag.get_selected_action().value_nicks, flush=True))
window = Gtk.Window(title="Files", child=files)
window.show_all()
Gtk.main()
