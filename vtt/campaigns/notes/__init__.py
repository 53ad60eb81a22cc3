"""Reads a GM's notes, as Markdown or plain text, into the archive's `Document`. See docs/notes.md."""
