"""The adventures in other languages. A file such as `bar/ru.json` holds only words, keyed by the English."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from vtt.campaigns.archive.sources import Source
from vtt.figures import described

# The keys whose values people read. Facts are among them, since the GM sees those.
# fmt: off
WORDED = {
    "name", "false_name", "title", "blurb", "briefing", "story", "notes", "note", "read_aloud", "text",
    "picture_description", "reason", "needs", "success", "failure", "objective", "weapon", "cue", "words",
    "only_if", "unless", "power", "speed", "charm", "dbk",
}
# fmt: on


def _read() -> dict[str, dict[str, str]]:
    by_language: dict[str, dict[str, str]] = defaultdict(dict)
    for file in Path(__file__).parent.glob("**/??.json"):
        by_language[file.stem] |= json.loads(file.read_text(encoding="utf-8"))
    return dict(by_language)


WORDS = _read()
_ENGLISH = {theirs: english for words in WORDS.values() for english, theirs in words.items()}
described.ENGLISH_NAMES.update(_ENGLISH)


def in_english(text: str) -> str:
    return _ENGLISH.get(text, text)


def translated(source: Source, language: str) -> Source:
    """An adventure's files, with whatever has no translation left in English."""
    words = WORDS.get(language, {})

    def pieces(name: str) -> Iterator[bytes]:
        if name.endswith(".json"):
            tree = reworded(json.loads(source.read(name)), lambda text: words.get(text, text))
            yield json.dumps(tree, ensure_ascii=False).encode()
        else:
            yield from source.pieces(name)

    return Source(source.sizes, pieces) if words else source


def reworded(value: Any, say: Callable[[str], str], key: str = "") -> Any:
    """`value` is the JSON of a campaign or of a map."""
    if isinstance(value, dict):
        return {name: reworded(one, say, name) for name, one in value.items()}
    if isinstance(value, list):
        return [reworded(one, say) for one in value]
    if key == "names":
        return ", ".join(map(say, value.split(", ")))
    return say(value) if key in WORDED and isinstance(value, str) else value
