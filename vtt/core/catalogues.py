"""Keeps the translators' catalogues in step with the source, by way of GNU gettext's programs."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
LOCALES = ROOT / "vtt" / "locale"
SOURCES = ("rules", "vtt", "templates")
PROGRAMS = ("xgettext", "msgmerge", "msgattrib", "msgfmt")

# Whatever marks a string, beyond gettext's own functions, and which of its arguments do.
MARKERS = {
    "gettext_lazy": "1",
    "gettext_noop": "1",
    "ngettext_lazy": "1,2",
    "pgettext": "1c,2",
    "pgettext_lazy": "1c,2",
    "npgettext": "1c,2,3",
    "npgettext_lazy": "1c,2,3",
    "Term": "1",
    "Refusal": "2",
    "BadNotation": "2",
    "Forbidden": "2",
    "TooFast": "2",
}


def catalogue(locale: str) -> Path:
    return LOCALES / locale / "LC_MESSAGES" / "django.po"


def extract(into: Path) -> None:
    """Write every marked string to a template of a catalogue."""
    # Templates become Python for xgettext, in a copy: Django's own command leaves them about the tree.
    with TemporaryDirectory() as folder:
        names = []
        for source in _sources():
            name, text = source.relative_to(ROOT).as_posix(), source.read_text(encoding="utf-8")
            copy = Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text if source.suffix == ".py" else templatize(text, name), encoding="utf-8")
            names.append(name)
        Path(folder, "names").write_text("\n".join(names), encoding="utf-8")
        _run(
            "xgettext",
            *("--language=Python", "--from-code=UTF-8", "--add-comments=Translators", "--add-location=file"),
            *(f"--keyword={marker}:{arguments}" for marker, arguments in MARKERS.items()),
            *("--files-from=names", f"--output={into}"),
            folder=Path(folder),
        )
    lines = into.read_text(encoding="utf-8").splitlines(keepends=True)
    into.write_text("".join(line for line in lines if "POT-Creation-Date" not in line), encoding="utf-8")


def update(po: Path, template: Path) -> None:
    """Add the new strings to a catalogue, drop those that have gone, and compile it."""
    layout = ("--no-wrap", "--add-location=file", f"--output-file={po}")
    _run("msgmerge", "--quiet", "--no-fuzzy-matching", *layout, str(po), str(template))
    _run("msgattrib", "--no-obsolete", *layout, str(po))
    _run("msgfmt", f"--output-file={po.with_suffix('.mo')}", str(po))


def _sources() -> list[Path]:
    files = (file for top in SOURCES for file in (ROOT / top).rglob("*"))
    marked = (file for file in files if file.suffix in (".py", ".html") and "migrations" not in file.parts)
    return sorted(marked, key=Path.as_posix)


def _run(*command: str, folder: Path = ROOT) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8")
