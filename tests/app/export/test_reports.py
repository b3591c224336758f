"""What `oplens report` writes."""
import re
import unittest

import html5lib
import openpyxl
from markdown_it import MarkdownIt

from test_harness import ASCEND, NAMES, ROOT, SVG, Case, event, tool


def html_of(path):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(path.read_text())


def text_of(element):
    return " ".join(element.itertext())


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


if __name__ == "__main__":
    unittest.main()
