"""Every relative link in the manual leads to a file, and to a heading if it names one."""
import re
import unittest
from pathlib import Path
from urllib.parse import unquote

from harness import ROOT

FENCED = re.compile(r"^```.*?^```", re.M | re.S)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)")


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(text: str) -> set[str]:
    """As GitHub makes them: a heading that comes again gets -1, -2 and so on."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ +(.*?) *$", text, re.M):
        anchor = stem = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def broken_links(page: Path, text: str) -> list[str]:
    broken = []
    for link in LINK.findall(re.sub(r"`[^`\n]*`", "", text)):
        if re.match(r"\w+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(prose(target))):
            broken.append(link)
    return broken


class Links(unittest.TestCase):
    def test_every_link_resolves(self):
        pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
        broken = [f"{page.relative_to(ROOT)}: {link}"
                  for page in pages for link in broken_links(page, prose(page))]
        self.assertEqual(broken, [], "\n" + "\n".join(broken))

    def test_broken_links_are_found(self):
        text = ("[a](nowhere.md) ![b](images/none.png) [c](states.md#nothing) [d](#damag) "
                "[e](#the-starters-states) [f](../../README.md) [g](https://lua.org) `t[1](h)`")
        self.assertEqual(broken_links(ROOT / "docs/guides/states.md", text),
                         ["nowhere.md", "images/none.png", "states.md#nothing", "#damag"])
