"""Only core/platform/linux may use what another system lacks."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINUX = ROOT / "core/platform/linux"

# Qt's headers and the standard library's have no suffix. A new library belongs here once it is known to be portable.
PORTABLE_HEADER = re.compile(r"(Qt\w+/)?\w+|(CLI|fast_float|isa-l|protozero|spdlog|tl|tsl)/.*"
                             r"|(archive|archive_entry|cxxabi|simdjson|sqlite3|xlsxwriter|xxhash|zstd)\.h")
LINUX_ONLY = re.compile(r'"core/platform/linux/|"/(proc|sys)\b'
                        r'|\bSIG(?!(ABRT|FPE|ILL|INT|NAL|SEGV|TERM)\b)[A-Z]{3,6}\d?\b')


def linux_only_parts(source):
    code = re.sub(r"(?m)(^|\s)//.*", "", source)
    headers = re.findall(r"(?m)^\s*#\s*include\s*<(.+?)>", code)
    return ([header for header in headers if not PORTABLE_HEADER.fullmatch(header)]
            + [match[0] for match in LINUX_ONLY.finditer(code)])


class PlatformTest(unittest.TestCase):
    def test_the_check_knows_linux(self):
        source = ('#include <QFile>\n#include <csignal>\n#include <unistd.h>\n#include <sys/mman.h>\n'
                  'open("/proc/self/maps"); signal(SIGINT); signal(SIGUSR1); // SIGHUP\n')
        self.assertEqual(linux_only_parts(source), ["unistd.h", "sys/mman.h", '"/proc', "SIGUSR1"])

    def test_all_other_code_is_portable(self):
        files = [file for folder in ("app", "core", "ui") for file in (ROOT / folder).rglob("*")
                 if file.suffix in (".h", ".cpp") and LINUX not in file.parents]
        self.assertIn(ROOT / "app/main.cpp", files)
        found = {str(file.relative_to(ROOT)): linux_only_parts(file.read_text(encoding="utf-8")) for file in files}
        self.assertEqual({name: parts for name, parts in found.items() if parts}, {})


if __name__ == "__main__":
    unittest.main()
