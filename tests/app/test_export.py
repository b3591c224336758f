"""Runs `oplens export` and `oplens report` with no display, and reads each file back with an independent reader.

Usage: test_export.py OPLENS [unittest's arguments]
"""
import csv
import gzip
import json
import os
import random
import re
import resource
import shutil
import sqlite3
import struct
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
import zlib
from contextlib import closing
from pathlib import Path

import html5lib
import openpyxl
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(os.environ.get("OPLENS_SAMPLES", ROOT.parent / "shared/samples"))
ASCEND = ROOT / "tests/data/mindspore/ascend"
DEMO = ROOT / "resources/demo/Demo.pt.trace.json.gz"
PROGRAM = ""
SVG = "{http://www.w3.org/2000/svg}"
EPOCH = 1_700_000_000_123_456_789
FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2", "@SUM(A1)", " =1"]
NAMES = FORMULAS + ["<script>alert(1)</script>", "<img src=x onerror=a()>", 'say "hi", a;b', "two\nlines", "卷积_前向",
                    "**a** | `b` [c](d) &amp;", "%1 %2"]


def event(category, name, start, duration, thread=1, process=1, **arguments):
    return {"ph": "X", "cat": category, "name": name, "pid": process, "tid": thread, "ts": start, "dur": duration,
            "args": arguments}


def three_steps():
    """Step n lasts 1 ms, and has one aten::mm of n * 100 µs that launches a kernel of n * 60 µs."""
    events = [event("cpu_op", "aten::relu", 2500, 40)]
    for step in (1, 2, 3):
        start = step * 1000
        events += [event("user_annotation", f"ProfilerStep#{step}", start, 1000),
                   event("cpu_op", "aten::mm", start + 100, step * 100, **{"Input Dims": [[2, 3], [3, 4]]}),
                   event("cuda_runtime", "cudaLaunchKernel", start + 120, 50, correlation=step),
                   event("kernel", "gemm", start + 200, step * 60, 7, 0, correlation=step, grid=[4, 1, 1]),
                   {"ph": "C", "name": "queue", "pid": 1, "ts": start + 10, "args": {"depth": step}}]
    return events


def png_of(path):
    """The size, and the colour of the first pixel, which no filter changes."""
    data = path.read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    position, packed = 8, b""
    while position < len(data):
        length, kind = struct.unpack_from(">I4s", data, position)
        packed += data[position + 8:position + 8 + length] if kind == b"IDAT" else b""
        position += length + 12
    return struct.unpack_from(">II", data, 16), tuple(zlib.decompress(packed)[1:4])


def tool(*command):
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def html_of(path):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(path.read_text())


def text_of(element):
    return " ".join(element.itertext())


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.enterContext(tempfile.TemporaryDirectory())
        self.trace = self.write("run.json", three_steps())

    def write(self, name, events):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"baseTimeNanoseconds": EPOCH, "traceEvents": events}))
        return path

    def named(self, names=NAMES):
        """Operators whose time falls in the order of their names."""
        return self.write("named.json", [event("cpu_op", name, 1000 * place + 1, 900 - place)
                                         for place, name in enumerate(names)])

    def oplens(self, *words, status=0, most_bytes=None):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
        environment |= {f"XDG_{kind}_HOME": self.home for kind in ("CONFIG", "CACHE", "STATE")}
        limit = most_bytes and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)))
        done = subprocess.run([PROGRAM, *map(str, words)], env=environment, cwd=self.folder, capture_output=True,
                              text=True, preexec_fn=limit, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def export(self, profile, view, name, *options):
        self.oplens("export", profile, view, "-o", name, *options)
        return self.folder / name

    def report(self, profile, name, *options):
        self.oplens("report", profile, "-o", name, *options)
        return self.folder / name

    def rows(self, profile, analyser, columns, *options):
        answer = json.loads(self.oplens("query", profile, analyser, "--format", "json", *options).stdout)
        return sorted(([row[column] for column in columns.split()] for row in answer["rows"]), key=str)


class Tables(Case):
    def csv_of(self, *call):
        with self.export(*call).open(newline="") as file:
            return list(csv.DictReader(file))

    def test_filter_grouping_and_order_apply(self):
        rows = self.csv_of(self.trace, "operators", "t.csv", "--sort", "total_ns:asc")
        self.assertEqual([(row["name"], row["total_ns"]) for row in rows],
                         [("aten::relu", "40000"), ("aten::mm", "600000")])
        rows = self.csv_of(self.trace, "operators", "t.csv", "--steps", "2-3", "--filter", "count>1", "--group-by",
                           "shape")
        self.assertEqual([(row["shape"], row["device_ns"]) for row in rows], [("[[2, 3], [3, 4]]", "300000")])
        rows = self.csv_of(self.trace, "operators", "t.csv", "--section", "kernels")
        self.assertEqual([(row["name"], row["total_ns"]) for row in rows], [("gemm", "360000")])

    def test_each_view_has_its_analysers_table(self):
        for view, analyser in [("overview", "summary"), ("operators", "operators"), ("steps", "step_trace"),
                               ("timeline", "slices"), ("flame", "flame"), ("counters", "counters")]:
            self.assertEqual(json.loads(self.export(self.trace, view, "t.json").read_text()),
                             json.loads(self.oplens("query", self.trace, analyser, "--format", "json").stdout))

    def test_a_grouping_of_memory_lists_its_blocks(self):
        blocks = json.loads(self.oplens("query", DEMO, "memory", "--table", "blocks", "--group-by", "module",
                                        "--format", "json").stdout)
        for option in "--section", "--group-by":
            self.assertEqual(json.loads(self.export(DEMO, "memory", "t.json", option, "module").read_text()), blocks)

    def test_a_dash_is_standard_output(self):
        for command in "export", "query":
            printed = self.oplens(command, self.trace, "operators", "-o", "-", "--format", "csv").stdout
            self.assertEqual({row["name"] for row in csv.DictReader(printed.splitlines())}, {"aten::mm", "aten::relu"})
        self.assertIn("--format", self.oplens("export", self.trace, "operators", "-o", "-", status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.trace])

    def test_text_stays_text(self):
        profile, order = self.named(), ("--sort", "total_ns")
        self.assertEqual([row["name"] for row in self.csv_of(profile, "operators", "t.csv", *order)],
                         ["'" + name if name in FORMULAS else name for name in NAMES])

        sheet = openpyxl.load_workbook(self.export(profile, "operators", "t.xlsx", *order)).active
        self.assertEqual([(cell.value, cell.data_type) for cell in sheet["A"][1:]], [(name, "s") for name in NAMES])

        markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        page = html5lib.parse(markdown.render(self.export(profile, "operators", "t.md", *order).read_text()),
                              namespaceHTMLElements=False)
        self.assertEqual([(row[0].text, len(row[0])) for row in page.find(".//tbody")],
                         [(name.strip(), 0) for name in NAMES])

    def test_random_names_survive(self):
        letters = random.Random(1)
        names = list({"n" + "".join(letters.choices("a,;\"'\\\t\r\n =<&|é中😀", k=letters.randrange(12)))
                      for _ in range(300)})
        profile, order = self.named(names), ("--sort", "total_ns")
        self.assertEqual([row["name"] for row in self.csv_of(profile, "operators", "t.csv", *order)], names)
        rows = json.loads(self.export(profile, "operators", "t.json", *order).read_text())["rows"]
        self.assertEqual([row["name"] for row in rows], names)
        events = json.loads(self.export(profile, "trace", "cut.json").read_text())["traceEvents"]
        self.assertEqual([one["name"] for one in events if one["ph"] == "X"], names)
        ElementTree.parse(self.export(profile, "flame", "t.svg", "--size", "10000"))

    def test_a_sheet_is_typed_and_exact(self):
        sheet = openpyxl.load_workbook(self.export(self.trace, "steps", "t.xlsx")).active
        second = dict(zip((cell.value for cell in sheet[1]), (cell.value for cell in sheet[3])))
        self.assertEqual((second["Step"], second["Host time (ns)"]), (2, 1_000_000))
        self.assertEqual(second["Start (ns)"], str(EPOCH + 2_000_000))
        self.assertIs(second["Partial"], False)
        self.assertEqual((sheet.freeze_panes, sheet.auto_filter.ref), ("A2", sheet.dimensions))


class Pictures(Case):
    def texts_of(self, *call):
        drawing = ElementTree.parse(self.export(*call))
        self.assertLessEqual({element.tag.removeprefix(SVG) for element in drawing.iter()},
                             {"svg", "title", "g", "rect", "path", "text", "clipPath"})
        return " | ".join(element.text for element in drawing.iter(SVG + "text"))

    def test_every_view_is_vectors_with_its_title_units_and_scope(self):
        for view, words in {"overview": ["Overview", "Step time", "1.00 ms"], "operators": ["aten::mm", "300 µs"],
                            "steps": ["Steps by cause", "Median"], "timeline": ["Timeline", "gemm", "Kernels"],
                            "flame": ["Flame graph", "aten::mm · 500 µs"], "counters": ["queue"]}.items():
            with self.subTest(view):
                texts = self.texts_of(self.trace, view, "t.svg", "--steps", "2-3")
                pdf = self.export(self.trace, view, "t.pdf", "--steps", "2-3")
                printed = tool("pdftotext", pdf, "-")
                for word in words + ["run", "Steps 2–3"]:
                    self.assertIn(word, texts)
                    self.assertIn(word, printed)
                self.assertEqual(tool("pdfimages", "-list", pdf).splitlines()[2:], [])

    def test_size_scale_and_colours(self):
        self.oplens("config", "set", "theme", "dark")
        self.assertEqual(png_of(self.export(self.trace, "overview", "t.png", "--size", "800x450", "--scale", "2")),
                         ((1600, 900), (255, 255, 255)))
        size, colour = png_of(self.export(self.trace, "timeline", "t.png", "--dark"))
        self.assertEqual(size[0], 1200)
        self.assertLess(max(colour), 64)

    def test_one_chart_or_section(self):
        texts = self.texts_of(self.trace, "overview", "t.svg", "--chart", "3")
        self.assertTrue(texts.startswith("Top operators by device time"), texts)
        self.assertNotIn("Step time", texts)
        self.assertIn("gemm", self.texts_of(self.trace, "operators", "t.svg", "--section", "kernels"))

    def test_that_nothing_is_wrong_is_a_picture_too(self):
        self.assertIn("Nothing to fix was found", self.texts_of(self.named(["aten::mm"]), "findings", "t.svg"))

    def test_names_are_no_markup(self):
        texts = self.texts_of(self.named(NAMES + ["bell\x07\uffff"]), "operators", "t.svg")
        for name in set(NAMES) - {"two\nlines", " =1"}:
            self.assertIn(name, texts)
        self.assertIn("卷积", tool("pdftotext", self.export(self.named(), "operators", "t.pdf"), "-"))

    def test_a_low_timeline_keeps_its_tracks_and_says_what_it_drops(self):
        deep = [event("cpu_op", f"level{depth}", depth, 1000 - 2 * depth) for depth in range(60)]
        profile = self.write("deep.json", deep + [event("kernel", "gemm", 100, 800, 7, 2)])
        self.assertIn("level59", self.texts_of(profile, "timeline", "t.svg"))
        texts = self.texts_of(profile, "timeline", "t.svg", "--size", "1200x500")
        self.assertNotIn("level59", texts)
        self.assertRegex(texts, r"gemm.*Only the first \d+ levels")


class Reports(Case):
    def test_html_is_self_contained_and_opens_with_headlines_and_warnings(self):
        self.trace.write_text(self.trace.read_text()[:-2])
        page = html_of(self.report(self.trace, "r.html"))
        self.assertRegex(text_of(page.find("body")),
                         r"(?s)Step time.*Import warnings.*run\.json.*limited to their first 25 rows.*Steps by cause")
        views = {heading.text.split(" · ")[0] for heading in page.iter("h2")} - {"Left out"}
        self.assertGreaterEqual(views, {"Overview", "Operators", "Steps", "Timeline", "Flame graph", "Counters"})
        self.assertIn("gemm", [cell.text for cell in page.iterfind(".//td/div")])
        self.assertNotRegex(text_of(page), "Click to|click the curve")
        for element in page.iter():
            self.assertNotIn("src", element.attrib)
            self.assertTrue(element.get("href", "#").startswith("#"))

    def test_html_holds_names_as_text(self):
        page = html_of(self.report(self.named(), "r.html"))
        self.assertLessEqual(set(NAMES), {cell.text for cell in page.iterfind(".//td/div")})
        self.assertFalse({"script", "img"} & {element.tag.removeprefix(SVG) for element in page.iter()})

    def test_long_paths_keep_their_ends(self):
        paths = [f"Default/{'network-WithLossCell/' * 6}MatMul-op{number}" for number in (1, 2)]
        page = html_of(self.report(self.named(paths), "r.html"))
        self.assertEqual({cell.text for cell in page.iterfind(".//td/div[@class='path']/bdi")}, set(paths))

    def test_a_pdf_breaks_long_names_into_lines(self):
        names = [f"sm90_xmma_gemm_{'tilesize128x128x64_' * 4}end{number}" for number in (1, 2)]
        printed = tool("pdftotext", "-raw", self.report(self.named(names), "r.pdf"), "-")
        self.assertIn(names[1], printed.replace("\n", ""))

    def test_a_tree_is_whole_or_cut_from_below(self):
        events = []
        for block in range(3):
            start = 1000 * block
            events += [event("python_function", f"nn.Module: Block_{block}", start + 1, 900),
                       event("python_function", f"nn.Module: Inner_{block}", start + 2, 800),
                       event("python_function", f"nn.Module: Leaf_{block}", start + 3, 700),
                       event("cpu_op", "aten::mm", start + 4, 600)]
        profile = self.write("tree.json", events)
        self.assertEqual(openpyxl.load_workbook(self.report(profile, "r.xlsx"))["Modules"].max_row, 1 + 9)
        book = openpyxl.load_workbook(self.report(profile, "r.xlsx", "--limit", "3"))
        self.assertEqual({cell.value for cell in book["Modules"]["A"][1:]}, {"Block_0", "Block_1", "Block_2"})
        self.assertIn("3 of 9 rows, from the top levels of the tree.", [cell.value for cell in book["Report"]["B"]])

    def test_a_limit_on_rows_is_stated(self):
        profile = self.named([f"op{number}" for number in range(120)])
        page = html_of(self.report(profile, "r.html"))
        self.assertEqual(len(page.find(".//tbody")), 25)
        self.assertIn("The first 25 of 120 rows.", text_of(page))
        whole = self.report(profile, "r.html", "--limit", "all", "--sections", "operators")
        self.assertEqual(len(html_of(whole).find(".//tbody")), 120)
        book = openpyxl.load_workbook(self.report(profile, "r.xlsx", "--limit", "7"))
        self.assertEqual(book["Operators"].max_row, 8)
        self.assertIn("The first 7 of 120 rows.", [cell.value for cell in book["Report"]["B"]])

    def test_a_summary_comes_first_and_the_user_chooses_what_follows(self):
        demo = ROOT / "resources/demo/Simulated GPU job"
        pages = tool("pdftotext", "-layout", self.report(demo, "r.pdf", "--sections", "summary"), "-").split("\f")[:-1]
        self.assertEqual(len(pages), 1)
        self.assertRegex(pages[0], r"(?s)A step takes 47\.7 ms.*1\. Rank 2 is a straggler.*2\. Attention is not fused")
        page = html_of(self.report(demo, "r.html", "--sections", "steps,kernels"))
        titles = {text_of(title).split()[0] for title in page.iter("h2")}
        self.assertGreaterEqual(titles, {"Steps", "Kernels"})
        self.assertFalse(titles & {"Operators", "Timeline"})
        self.assertIn('"nope"', self.oplens("report", demo, "-o", "x.html", "--sections", "nope", status=2).stderr)

    def test_markdown_is_rounded_and_keeps_names_as_text(self):
        text = self.report(self.named(), "r.md", "--sections", "operators", "--limit", "all").read_text()
        markup = MarkdownIt("commonmark").enable("table").render(text)
        table = html5lib.parse(markup, namespaceHTMLElements=False).find(".//table")
        self.assertLessEqual(len(table.find("thead/tr")), 6)
        rows = [["".join(cell.itertext()) for cell in row] for row in table.find("tbody")]
        self.assertIn("900 µs", rows[0])
        self.assertGreaterEqual({row[0] for row in rows}, {NAMES[5], NAMES[6], NAMES[10]})

    def test_pdf_pages_are_numbered_and_repeat_a_tables_header(self):
        profile = self.named([f"op{number}" for number in range(120)])
        pages = tool("pdftotext", "-layout", self.report(profile, "r.pdf", "--limit", "all"), "-").split("\f")[:-1]
        self.assertRegex(pages[0], r"(?s)Step time.*Import warnings.*Contents")
        for number, page in enumerate(pages, 1):
            self.assertIn(f"Page {number} of {len(pages)}", page)
            if re.search(r"op\d+ +1 ", page):
                self.assertRegex(page, r"Name +Calls")
        self.assertGreaterEqual(len(set(re.findall(r"(op\d+) +1 ", "".join(pages)))), 120)
        listed = int(re.search(r"Page (\d+) +Timeline", pages[0])[1])
        self.assertRegex(pages[listed - 1], r"(?m)^ *Timeline$")

    def test_a_workbook_has_a_sheet_for_every_view(self):
        book = openpyxl.load_workbook(self.report(self.trace, "r.xlsx"))
        self.assertGreaterEqual({name.split()[0] for name in book.sheetnames},
                                {"Report", "Overview", "Operators", "Steps", "Timeline", "Flame", "Counters"})
        self.assertEqual([cell.value for cell in book["Operators Kernels"]["A"]], ["Name", "gemm"])
        self.assertEqual(book["Timeline"].max_row, 1 + 13)
        cover = [cell.value for cell in book["Report"]["A"]]
        self.assertIn("Step time", cover[:cover.index("Import warnings")])

    def test_a_profile_of_totals_and_steps(self):
        text = text_of(html_of(self.report(ASCEND, "r.html")))
        self.assertIn("Rank 0 (2 in all)", text)
        self.assertIn("Inside the average step", text)


class Data(Case):
    def assert_same_totals(self, profile, *scope):
        cut = self.export(profile, "trace", "cut.json.gz", *scope)
        json.loads(gzip.decompress(cut.read_bytes()))
        rank = self.rows(cut, "summary", "rank")[0][0] or 0
        listed = json.loads(self.oplens("list", profile, "--format", "json").stdout)["rows"]
        for analyser, columns in {"slice_totals": "name count total_ns", "kernels": "name class count total_ns",
                                  "operators": "name count total_ns self_ns device_ns flops",
                                  "step_trace": "step start_ns duration_ns pace_ns device_busy_ns",
                                  "device_time": "span_ns compute_ns communication_ns memory_ns idle_ns",
                                  "modules": "path device_ns flops", "summary": "framework device steps"}.items():
            if any(row["type"] == analyser for row in listed):
                # A step that only a table lists gains a slice.
                rows = [row for row in self.rows(cut, analyser, columns) if not str(row[0]).startswith("Step#")]
                self.assertEqual(rows, self.rows(profile, analyser, columns, "--rank", rank, *scope), analyser)

    def test_a_trace_reopens_with_the_same_totals(self):
        for profile in (self.trace, DEMO):
            self.assert_same_totals(profile)
        self.assert_same_totals(self.trace, "--steps", "2-3")
        self.assert_same_totals(ROOT / "tests/data/pytorch/host_ahead.json", "--steps", "2-3")

    @unittest.skipUnless(SAMPLES.exists() or os.environ.get("CI"), "needs the shared samples")
    def test_real_traces_reopen_with_the_same_totals(self):
        for name in [f"pytorch/{name}.json.gz" for name in ("a100_alexnet", "graph_decode", "old_categories")] + [
                "mindspore/constructed_ascend_ms", "mindspore/torch_npu_level0", "mindspore/msprof_2023",
                "jax/train_mlp.xplane.pb", "armnn/socket_two_networks.bin"]:
            with self.subTest(name):
                self.assert_same_totals(SAMPLES / name)

    def test_an_ascend_trace_keeps_its_meaning(self):
        """msprof tells what a slice is by its process and an argument, and ties it to its launch with a flow."""
        names = [{"ph": "M", "name": "process_name", "pid": process, "args": {"name": name}}
                 for process, name in ((2, "Ascend Hardware"), (3, "HCCL"))]
        names += [{"ph": "M", "name": "thread_name", "pid": 3, "tid": 1, "args": {"name": "Group Communication"}}]
        flow = {"cat": "async_npu", "name": "torch_to_npu", "id": 1, "tid": 1}
        profile = self.write("npu.json", names + [
            event("cpu_op", "aten::mm", 10, 20), event("", "MatMul", 40, 30, 1, 2, **{"Task Type": "AI_CORE"}),
            event("", "Notify Wait", 70, 50, 1, 2, **{"Task Type": "NOTIFY_WAIT"}),
            event("", "hcom_allReduce", 75, 40, 1, 3),
            flow | {"ph": "s", "pid": 1, "ts": 10}, flow | {"ph": "f", "bp": "e", "pid": 2, "ts": 40}])
        self.assert_same_totals(profile)
        self.assertEqual(self.rows("cut.json.gz", "device_time", "device compute_ns communication_ns idle_ns"),
                         [["Ascend", 30_000, 40_000, 40_000]])
        self.assertIn(["aten::mm", 30_000], self.rows("cut.json.gz", "operators", "name device_ns"))

    def test_a_table_of_steps_keeps_its_phases(self):
        cut = self.export(ASCEND, "trace", "cut.json", "--steps", "2-3")
        columns = "step start_ns duration_ns iteration_interval_ns fp_and_bp_ns tail_ns"
        self.assertEqual(self.rows(cut, "step_trace", columns),
                         self.rows(ASCEND, "step_trace", columns, "--steps", "2-3"))
        self.assertEqual(self.rows(cut, "step_trace", "fp_and_bp_ns", "--steps", "2"), [[903_860]])

    def test_steps_without_numbers_go_on_counting(self):
        profile = self.write("ort.json", [one for start in (100, 200, 300) for one in (
            event("Session", "model_run", start, 50), event("Node", "a_kernel_time", start + 5, 9, op_name="Conv"))])
        self.assert_same_totals(profile, "--steps", "2-3")
        self.assertEqual(self.rows("cut.json.gz", "step_trace", "step"), [[2], [3]])

    def test_the_first_version_of_a_trace_is_read_and_a_later_one_refused(self):
        stored = ROOT / "tests/data/formats/trace-1.json"
        self.assertEqual(self.rows(stored, "summary", "framework device steps"), [["MindSpore", "Ascend", 1]])
        self.assertEqual(self.rows(stored, "step_trace", "step tail_ns"), [[2, 321_940]])
        (self.folder / "later.json").write_text(stored.read_text().replace('"version":1', '"version":2'))
        self.assertIn("later release", self.oplens("query", "later.json", "summary", status=3).stderr)

    def test_a_trace_holds_the_scope_with_its_arguments(self):
        for scope in (("--steps", "2"), ("--time", "1-2ms")):
            cut = json.loads(self.export(self.trace, "trace", "cut.json", *scope).read_text())
            slices = {one["name"]: one for one in cut["traceEvents"] if one["ph"] == "X"}
            self.assertEqual({name: one["dur"] for name, one in slices.items()},
                             {"ProfilerStep#2": 1000, "aten::mm": 200, "aten::relu": 40, "cudaLaunchKernel": 50,
                              "gemm": 120})
            self.assertEqual(slices["gemm"]["args"], {"correlation": 2, "grid": [4, 1, 1]})
            self.assertEqual(cut["baseTimeNanoseconds"] + round(slices["gemm"]["ts"] * 1000), EPOCH + 2_200_000)
            self.assertEqual([one["ph"] for one in cut["traceEvents"] if one["ph"] in "sfC"], ["s", "f", "C"])

    def test_arguments_keep_their_types(self):
        recorded = {"text": "12", "flag": "true", "number": 12, "list": "[1]"}
        profile = self.write("typed.json", [event("cpu_op", "aten::mm", 5, 1, **recorded)])
        cut = json.loads(self.export(profile, "trace", "cut.json").read_text())
        self.assertEqual([one["args"] for one in cut["traceEvents"] if one["ph"] == "X"], [recorded])

    def test_the_database_answers_the_documented_query(self):
        manual = (ROOT / "docs/export.md").read_text()
        with closing(sqlite3.connect(self.export(self.trace, "database", "t.sqlite", "--steps", "2-3"))) as database:
            self.assertEqual(database.execute(re.search(r"(?s)```sql\n(.*?)```", manual)[1]).fetchall(),
                             [("aten::mm", "gemm", 2, 300_000)])
            self.assertEqual(database.execute("SELECT min(start_ns), count(*) FROM slices").fetchone(),
                             (EPOCH + 2_000_000, 9))
            self.assertEqual(database.execute("SELECT value FROM counters").fetchall(), [(2,), (3,)])
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchone(), ("ok",))
            for (table,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
                self.assertIn(f"`{table}`", manual)

    def test_the_database_holds_all_ranks_and_exact_names(self):
        for rank in (0, 1):
            self.write(f"job/rank{rank}.json", [event("cpu_op", name, 10 * place, 5)
                                                for place, name in enumerate(NAMES)])
        with closing(sqlite3.connect(self.export("job", "database", "t.db", "--rank", "all"))) as database:
            self.assertEqual(database.execute("SELECT rank, name FROM slices ORDER BY rank, start_ns").fetchall(),
                             [(rank, name) for rank in (0, 1) for name in NAMES])


class Failures(Case):
    def test_a_full_disk_leaves_the_old_file_whole(self):
        for *call, name in [("export", DEMO, "timeline", f"old.{suffix}")
                            for suffix in ("csv", "json", "md", "xlsx", "png", "svg", "pdf")] + [
                ("export", DEMO, "trace", "old.json.gz"), ("export", DEMO, "database", "old.sqlite"),
                ("report", DEMO, "old.html"), ("report", DEMO, "old.pdf"), ("report", DEMO, "old.xlsx")]:
            with self.subTest(call=call, name=name):
                old = self.folder / name
                old.write_text("precious")
                message = self.oplens(*call, "-o", name, status=4, most_bytes=6000).stderr
                self.assertRegex(message, f"{name}: cannot write the file: (File too large|disk I/O error)")
                self.assertEqual(old.read_text(), "precious")
                old.unlink()
                self.assertEqual(list(self.folder.iterdir()), [self.trace])

    def test_a_pipe_is_written_into_and_stays_a_pipe(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            for suffix, start in {"csv": b"name,", "xlsx": b"PK", "pdf": b"%PDF"}.items():
                self.export(self.trace, "operators", "pipe", "--format", suffix)
                self.assertTrue(pipe.is_fifo())
                self.assertTrue(reader.read().startswith(start))

    def test_no_file_of_the_profile_is_replaced(self):
        before = self.trace.read_bytes()
        (self.folder / "link.html").symlink_to(self.trace)
        self.oplens("export", self.trace, "operators", "-o", "./run.json", status=4)
        self.oplens("export", self.trace, "trace", "-o", self.trace, status=4)
        self.oplens("report", self.trace, "-o", "link.html", status=4)
        self.assertEqual(self.trace.read_bytes(), before)
        for file in shutil.copytree(ASCEND, self.folder / "job").iterdir():
            self.oplens("export", "job", "steps", "--format", "csv", "-o", file, status=4)
            self.assertEqual(file.read_bytes(), (ASCEND / file.name).read_bytes())

    def test_mistakes_are_named(self):
        self.named()
        digest = ROOT / "tests/data/formats/digest-1.oplens-digest"
        self.assertIn("digest", self.oplens("export", digest, "trace", "-o", "t.json", status=3).stderr)
        for call, status, message in [("export run.json compare --base run.json --group-by module -o t.png", 3,
                                       "no modules"),
                                      ("export run.json operator -o t.csv", 2, "operators"),
                                      ("export run.json steps -o t.docx", 2, "svg"),
                                      ("export run.json steps -o t.png --size 5x5", 2, "not a size"),
                                      ("export run.json steps -o t.png --filter step=1", 2, "--filter"),
                                      ("export run.json steps -o t.png --chart 9", 2, "1: Steps by cause"),
                                      ("export run.json flame -o t.png --section devic", 2, "device"),
                                      ("export run.json trace -o t.json --time 5", 2, "not a range of time"),
                                      ("report run.json -o t.csv", 2, "html"),
                                      ("report run.json -o t.html --steps 8-9", 2, "step"),
                                      ("report run.json -o t.html --rank 4", 2, "rank"),
                                      ("report absent.json -o t.html", 3, "absent.json"),
                                      ("export named.json kernels -o t.png", 3, "named.json"),
                                      ("export named.json kernels -o t.csv", 3, "named.json"),
                                      ("report run.json -o absent/t.html", 4, "absent/t.html")]:
            with self.subTest(call):
                self.assertIn(message, self.oplens(*call.split(), status=status).stderr)
                self.assertEqual(list(self.folder.glob("t.*")), [])


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    unittest.main()
