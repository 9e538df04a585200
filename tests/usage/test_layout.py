"""The source tree keeps the shape that docs/architecture.md gives it."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted(path for path in (ROOT / "src").rglob("*") if path.suffix in (".h", ".cpp"))


def layers():
    """The folders under src/, in the order of the page's table."""
    rows = [
        line.split("|")[1] for line in (ROOT / "docs/architecture.md").read_text().splitlines() if line[:3] == "| `"
    ]
    return list(dict.fromkeys(re.findall(r"`src/(\w+)", " ".join(rows))))


def test_every_folder_is_described():
    assert {path.relative_to(ROOT / "src").parts[0] for path in SOURCES} == set(layers())


def test_includes_point_down():
    order = layers()
    upward = [
        f"{path.relative_to(ROOT)} includes {other}/"
        for path in SOURCES
        for other in re.findall(r'^#include "(\w+)/', path.read_text(), re.M)
        if other in order and order.index(other) < order.index(path.relative_to(ROOT / "src").parts[0])
    ]
    assert upward == []


def test_public_headers_include_nothing_private():
    assert [path.name for path in (ROOT / "include/sluice").iterdir() if '#include "' in path.read_text()] == []


def test_no_two_headers_define_the_same_class():
    """The linker would merge their inline functions without a word."""
    places = defaultdict(list)
    for path in [*(ROOT / "include/sluice").iterdir(), *(path for path in SOURCES if path.suffix == ".h")]:
        text = path.read_text()
        namespace = tuple(re.findall(r"^namespace ([\w:]+)", text, re.M)[-1:])
        for name in re.findall(r"^(?:class|struct|enum class) (\w+)(?: final)? [:{]", text, re.M):
            places[namespace, name].append(path.name)
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
