"""Writes the Lua reference page from the annotations in api/. With --check, only compares."""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/reference/lua-reference.md"
TITLES = {"game": "Classes and hooks", "actor": "Actors", "world": "The world",
          "objects": "Objects and markers", "vec3": "Vectors",
          "effects": "Effects and the HUD", "tests": "Tests", "network": "Network tests",
          "checks": "Checks and frame data"}
OPENING = """\
# Lua reference

Everything that Riposte adds to Lua. `tools/lua_reference.py` writes this page from the annotations
in `api/`, which editors read too. A `?` marks what may be nil or left out.

Scripts also have Lua 5.4's `coroutine`, `math`, `string`, `table` and `utf8`, and its basic
functions but for `collectgarbage`, `dofile`, `load`, `loadfile` and `warn`.
"""


@dataclass
class Topic:
    """A class, an alias, a global table, or a file's global functions."""
    title: str
    doc: str = ""
    receiver: str = ""
    fields: list[str] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)


def split_type(text: str) -> tuple[str, str]:
    """The type that starts the text, and the rest. A type has spaces only within brackets, or
    after a function's colon."""
    depth = 0
    for index, letter in enumerate(text):
        depth += (letter in "({<[") - (letter in ")}>]")
        if letter == " " and depth == 0 and text[index - 1] != ":":
            return text[:index], text[index + 1:]
    return text, ""


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def tagged(lines: list[str], tag: str) -> list[str]:
    return [line[len(tag) + 5:] for line in lines if line.startswith(f"---@{tag} ")]


def prose(lines: list[str]) -> str:
    return " ".join(line[3:] for line in lines if re.match(r"---[^@|]", line))


def field_row(text: str) -> str:
    name, rest = text.split(" ", 1)
    kind, doc = split_type(rest)
    return row("any other" if name == "[string]" else f"`{name}`", f"`{kind}`", doc)


def call_row(name: str, lines: list[str]) -> str:
    parameters, results, notes = [], [], []
    for text in tagged(lines, "param"):
        parameter, rest = text.split(" ", 1)
        kind, doc = split_type(rest)
        parameters.append(f"{parameter}: {kind}")
        notes += [f"`{parameter}`: {doc}"] * bool(doc)
    for text in tagged(lines, "return"):
        kind, rest = split_type(text)
        result, _, doc = rest.partition(" ")
        results.append(f"`{result}: {kind}`" if result else f"`{kind}`")
        notes += [f"`{result}`: {doc}"] * bool(doc)
    forms = [f"({', '.join(parameters)})"] + [form[3:] for form in tagged(lines, "overload")]
    return row("<br>".join(f"`{name}{form}`" for form in forms), ", ".join(results),
               "<br>".join([prose(lines), *notes]))


def read_topic(lines: list[str], variable: str) -> Topic:
    doc = prose(lines)
    for alias in tagged(lines, "alias"):
        name, _, kind = alias.partition(" ")
        choices = [kind] if kind else [line[5:] for line in lines if line.startswith("---| ")]
        return Topic(name, doc + "\n\n" + ", ".join(f"`{choice}`" for choice in choices))
    heading = (tagged(lines, "class") or [variable])[0]
    name, parent, remark = re.findall(r"^(\w*)(?:: (\w+))? ?(.*)", heading)[0]
    doc = f"{doc} {remark}".strip()
    if parent:
        doc = f"{doc} It has all that [{parent}](#{parent.lower()}) has.".strip()
    return Topic(name, doc, variable, [field_row(text) for text in tagged(lines, "field")],
                 [row(f"`{name}{form[3:]}`", "", "") for form in tagged(lines, "overload")])


def read_file(file: Path, known: dict[str, Topic]) -> list[Topic]:
    """`known` has the topic of each variable so far, since a later file may add to one."""
    functions, topics = Topic("Functions"), []
    for block in re.split(r"\n\n+", file.read_text(encoding="utf-8").strip())[1:]:
        lines = block.splitlines()
        if not lines[0].startswith("---"):
            continue
        function = re.match(r"function (?:(\w+)([.:]))?(\w+)\(", lines[-1])
        if function:
            owner, joint, name = function.groups()
            topic = known[owner] if owner else functions
            prefix = {".": f"{owner}.", ":": ":", None: ""}[joint]
            topic.calls.append(call_row(prefix + name, lines))
            continue
        variable = re.match(r"(?:local )?(\w+) = ", lines[-1])
        topics.append(read_topic(lines, variable[1] if variable else ""))
        known[topics[-1].receiver] = topics[-1]
    return [functions] * bool(functions.calls) + topics


def render_topic(topic: Topic) -> list[str]:
    parts = [f"### {topic.title}"] + [topic.doc] * bool(topic.doc)
    for heads, rows in ((("Field", "Type", "Meaning"), topic.fields),
                        (("Call", "Gives", "Meaning"), topic.calls)):
        if rows:
            parts.append("\n".join([row(*heads), row("---", "---", "---"), *rows]))
    return parts


def render() -> str:
    titles = TITLES | {file.stem: TITLES.get(file.stem, file.stem.capitalize())
                       for file in sorted(ROOT.glob("api/*.lua"))}
    known: dict[str, Topic] = {}
    chapters = {title: read_file(ROOT / f"api/{stem}.lua", known) for stem, title in titles.items()}
    parts = [OPENING.strip(),
             "\n".join(f"- [{title}](#{title.lower().replace(' ', '-')})" for title in chapters)]
    for title, topics in chapters.items():
        parts += [f"## {title}"] + [part for topic in topics for part in render_topic(topic)]
    return "\n\n".join(parts) + "\n"


def main() -> int:
    text = render()
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(text, encoding="utf-8")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != text:
        print("docs/reference/lua-reference.md is stale; run: make references")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
