#!/usr/bin/env python3
"""Writes the manual's lists of commands, columns and settings, and the man page, from what the program declares.

Usage: make_reference.py OPLENS
"""
import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ("docs/command-line.md", "docs/analysers.md", "docs/settings.md", "resources/desktop/oplens.1")
# A list lies between two comments, in Markdown or in roff.
BLOCK = re.compile(r'^((?:<!--|\.\\") generated: (\w+).*?\n).*?^((?:<!--|\.\\") end)', re.MULTILINE | re.DOTALL)
ENTRY = re.compile(r"^  (\S+(?: \S+)?)(?: {2,}|\n +)(.+)$", re.MULTILINE)

Entry = tuple[str, str]  # A name and its description.
Row = dict[str, str]


@dataclass
class Command:
    usage: str
    description: str
    options: list[Entry]


class Program:
    def __init__(self, path: str, home: str) -> None:
        self.path = path
        self.environment = os.environ | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": home,
                                         "XDG_STATE_HOME": home}

    def output(self, *words: str) -> str:
        return subprocess.run([self.path, *words], env=self.environment, check=True, capture_output=True,
                              encoding="utf-8").stdout

    def listed(self, *options: str) -> list[Row]:
        rows: list[Row] = json.loads(self.output("list", "--format", "json", *options))["rows"]
        return rows

    def commands(self, *words: str) -> Iterator[Command]:
        """That command, and all below it."""
        head, *sections = self.output(*words, "--help").split("\n\n")
        description, usage = head.split("\nUsage: ")
        entries = [entry for section in sections for entry in ENTRY.findall(section)]
        yield Command(usage.removesuffix(" [OPTIONS]"), description,
                      [(name.replace(",--", ", --"), text) for name, text in entries
                       if name.startswith("-") and name != "-h,--help"])
        for section in sections:
            if section.startswith("Subcommands:"):
                for name, _ in ENTRY.findall(section):
                    yield from self.commands(*words, name)


def sentence(text: str) -> str:
    return text if text.endswith(".") else text + "."


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 120, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False) + "\n"


def item(head: str, text: str) -> str:
    return paragraph(f"- {head}: {text}", "  ")


def command_list(commands: list[Command]) -> str:
    """An option is described under the first command that has it."""
    described: set[Entry] = set()
    parts = []
    for command in commands:
        new = [option for option in command.options if option not in described]
        known = [name.split(", ")[-1].split()[0] for name, text in command.options if (name, text) in described]
        described.update(new)
        again = f" It takes {quoted(known)} as above." if known else ""
        parts += [f"### `{command.usage}`\n", paragraph(sentence(command.description) + again),
                  "".join(item(f"`{name}`", sentence(text).replace("<", "\\<")) for name, text in new)]
    return "\n".join(filter(None, parts))


def man_list(commands: list[Command]) -> str:
    def escaped(text: str) -> str:
        return text.replace("\\", "\\e").replace("-", "\\-")

    return "".join(f'.SS "{escaped(command.usage)}"\n{escaped(sentence(command.description))}\n' + "".join(
        f".TP\n\\fB{escaped(name)}\\fR\n{escaped(sentence(text))}\n" for name, text in command.options)
        for command in commands)


def analyser_list(analysers: list[Row], columns: list[Row], groupings: list[Row]) -> str:
    tables: dict[str, dict[str, list[str]]] = {}
    for column in columns:
        tables.setdefault(column["type"], {}).setdefault(column["table"], []).append(column["name"])
    parts = []
    for analyser in analysers:
        kind = analyser["type"]
        keys = [grouping["name"] for grouping in groupings if grouping["type"] == kind]
        text = f"`{kind}`: {sentence(analyser['description'])}"
        text += f" It groups by {quoted(keys)}." if len(keys) > 1 else ""
        alike: dict[str, list[str]] = {}
        for table, names in tables[kind].items():
            alike.setdefault(quoted(names), []).append(table)
        if len(tables[kind]) == 1:
            parts.append(paragraph(f"- {text} Columns: {next(iter(alike))}.", "  "))
        else:
            parts.append(paragraph(f"- {text}", "  "))
            parts += [paragraph(f"  - *{', '.join(table or 'default' for table in same)}*: {names}.", "    ")
                      for names, same in alike.items()]
    return "".join(parts)


def setting_list(settings: list[Row]) -> str:
    def head(setting: Row) -> str:
        values = sorted((setting["choices"] or setting["default"] or "").split(), key=setting["default"].__ne__)
        return f"`{setting['key']}`" + (f" ({', '.join(values)})" if values else "")

    return "".join(item(head(setting), setting["description"]) for setting in settings)


def generated_lists(program: Program) -> dict[str, str]:
    commands = list(program.commands())
    analysers, columns, groupings = program.listed(), program.listed("--columns"), program.listed("--groupings")
    of_mindspore = [row for row in analysers if re.search("MindSpore|Ascend", row["description"])]
    settings: dict[str, list[Row]] = {}
    for setting in program.listed("--settings"):
        settings.setdefault("advice" if setting["key"].startswith("advice.") else setting["owner"], []).append(setting)
    return {"title": f'.TH OPLENS 1 "" "{program.output("--version").strip()}" "User Commands"\n',
            "commands": command_list(commands),
            "man": man_list(commands),
            "analysers": analyser_list([row for row in analysers if row not in of_mindspore], columns, groupings),
            "mindspore": analyser_list(of_mindspore, columns, groupings),
            **{group: setting_list(rows) for group, rows in settings.items()}}


def fresh_pages(program: str) -> dict[Path, str]:
    """Each page as it should be."""
    with tempfile.TemporaryDirectory() as home:
        lists = generated_lists(Program(program, home))
    return {page: BLOCK.sub(lambda block: block[1] + lists[block[2]] + block[3], page.read_text("utf-8"))
            for page in map(ROOT.joinpath, PAGES)}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, content in fresh_pages(sys.argv[1]).items():
        path.write_text(content, "utf-8")
