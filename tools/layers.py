#!/usr/bin/python3
"""Fails where an include points up or across the table of layers in docs/architecture.md,
and where a file outside base/os includes a header of the operating system."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SYSTEM_HEADER = re.compile(r"^#include <(sys/\w+\.h|(?:dlfcn|fcntl|malloc|poll|spawn|unistd)\.h|csignal)>", re.M)


def heights() -> dict[str, int]:
    """Of each layer. Those of one row stand side by side."""
    section = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("## Layers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    return {name: -number for number, row in enumerate(rows) for name in re.findall(r"`(\w+)`", row)}


def main() -> int:
    height = heights()
    faults = []
    for folder in [*ROOT.glob("src/*/"), *ROOT.glob("include/tessera/*/")]:
        files = sorted(folder.rglob("*.[ch]pp"))
        if files and folder.name not in height:
            faults.append(f"{folder.relative_to(ROOT)}: docs/architecture.md does not list this layer")
            continue
        for file in files:
            text = file.read_text(encoding="utf-8")
            if not file.parent.match("base/os") and (header := SYSTEM_HEADER.search(text)):
                faults.append(f"{file.relative_to(ROOT)}: includes {header[1]}, but system calls belong in base/os")
            for layer in re.findall(r'^#include (?:<tessera/|")(\w+)[/.]', text, re.M):
                if layer != folder.name and layer in height and height[layer] >= height[folder.name]:
                    faults.append(f"{file.relative_to(ROOT)}: includes {layer}, which is not below {folder.name}")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
