"""Exports and reports that cannot be written, or must not be."""
import os
import shutil
import unittest

from test_harness import ASCEND, DEMO, ROOT, Case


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
    unittest.main()
