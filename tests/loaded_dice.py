"""Dice that fall as a test says. The faces wait in a file, where another process can find them."""

import threading

from django.conf import settings

from rules.dice.committed import CommittedDice
from rules.dice.sources import SecureDice

_lock = threading.Lock()


class Cup:
    """The faces that a data folder's server will roll next."""

    def __init__(self, folder):
        self._file = folder / "loaded-dice"

    @property
    def faces(self):
        return [int(face) for face in self._file.read_text().split()] if self._file.exists() else []

    @property
    def left(self):
        return len(self.faces)

    def load(self, *faces):
        """Add faces, after any that are still waiting."""
        with _lock:
            self._keep([*self.faces, *faces])

    def take(self):
        with _lock:
            if not (faces := self.faces):
                return None
            self._keep(faces[1:])
            return faces[0]

    def empty(self):
        self._file.unlink(missing_ok=True)

    def _keep(self, faces):
        draft = self._file.with_suffix(".new")
        draft.write_text(" ".join(map(str, faces)))
        draft.replace(self._file)  # the other process never reads half a file


class Loaded:
    def roll(self, sides=6):
        face = Cup(settings.DATA_DIR).take()
        if face is None:
            return super().roll(sides)
        assert 1 <= face <= sides, f"The test loaded a {face}, which a d{sides} can't show."
        return face


class LoadedDice(Loaded, SecureDice):
    pass


class LoadedDuelDice(Loaded, CommittedDice):
    """A loaded face is a cheat, which the duel's record shows up."""
