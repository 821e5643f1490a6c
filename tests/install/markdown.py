"""As much of Markdown as the manual uses."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^(?:<!-- (?P<mark>.*?) -->\n)?```(?P<info>[^\n]*)\n(?P<text>.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    """A fenced block."""

    line: int
    kind: str  # the words after the fence
    mark: str  # the HTML comment on the line above
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.blocks = [
            Block(self.text.count("\n", 0, found.start()) + 1, found["info"], found["mark"] or "", found["text"])
            for found in FENCED.finditer(self.text)
        ]
        self.prose = FENCED.sub("", self.text)

    def code_spans(self) -> list[str]:
        return [" ".join(span.split()) for span in re.findall(r"(?<!`)`([^`]+)`(?!`)", self.prose)]

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)\s]+)\)", self.prose)

    def anchors(self) -> set[str]:
        headings = re.findall(r"^#+ (.*)$", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
