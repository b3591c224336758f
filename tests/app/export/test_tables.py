"""Tables that `oplens export` writes."""
import csv
import json
import random
import unittest
import xml.etree.ElementTree as ElementTree

import html5lib
import openpyxl
from markdown_it import MarkdownIt

from test_harness import DEMO, EPOCH, FORMULAS, NAMES, Case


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


if __name__ == "__main__":
    unittest.main()
