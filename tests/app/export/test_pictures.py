"""Pictures that `oplens export` draws."""
import struct
import unittest
import xml.etree.ElementTree as ElementTree
import zlib

from test_harness import NAMES, SVG, Case, event, tool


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


if __name__ == "__main__":
    unittest.main()
