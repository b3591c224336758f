"""Says which tests the last run of CTest skipped or failed, and why. Usage: summarise_run.py BUILD_FOLDER"""
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

SUITE = re.compile(r"^\d+/\d+ Test: (\S+)$", re.MULTILINE)
# Qt Test's line, which has no test where the whole suite is skipped; and that of unittest with -v.
QT_SKIP = re.compile(r"^SKIP   : (?:\S+::(\w+)\(.*?\) )?(.*)$", re.MULTILINE)
PYTHON_SKIP = re.compile(r"^ *(test\w+) \(.*(?:\n(?! *test\w+ \().*)?\.\.\. skipped ['\"](.*)['\"]$", re.MULTILINE)
# Their output is long, and a log that is cut keeps only its end.
FAILURE = re.compile(r"^(?:FAIL!  : .*(?:\n {3}.*){0,4}|(?:FAIL|ERROR): test.*|\w+Error: .*)", re.MULTILINE)


def skips(log: str) -> Iterator[tuple[str, str, str]]:
    """Each as its suite, its test and the reason."""
    _, *parts = SUITE.split(log)
    for suite, output in zip(parts[::2], parts[1::2]):
        for test, reason in QT_SKIP.findall(output) + PYTHON_SKIP.findall(output):
            yield suite, test or "all tests", reason


def report(log: Path) -> str:
    found = list(skips(log.read_text(errors="replace")))
    if not found:
        return "No test was skipped."
    missed: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for suite, test, message in found:
        reason, _, sample = message.partition(": ")
        missed[reason][suite].add(sample or test)
    lines = [f"Skipped tests and data rows: {len(found)}. Each is in {log}."]
    for reason, suites in missed.items():
        lines += ["", reason]
        for suite, names in sorted(suites.items()):
            lines += textwrap.wrap(f"  {suite}: {', '.join(sorted(names))}", 120, subsequent_indent="      ",
                                   break_on_hyphens=False)
        if "shared samples" in reason:
            lines.append("  These lie outside the repository, in ../shared/samples or in $OPLENS_SAMPLES.")
    return "\n".join(lines)


if __name__ == "__main__":
    LOG = Path(sys.argv[1]) / "Testing/Temporary/LastTest.log"
    print("\n" + report(LOG))
    for section in SUITE.split(LOG.read_text(errors="replace"))[2::2]:
        if "\nTest Failed.\n" in section:
            print(*(failure[:600] for failure in FAILURE.findall(section)[:10]), sep="\n")
