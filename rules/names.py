"""Names are set in the middle of sentences, so they must not be able to turn the rest of one round."""

import re

# Embeddings, overrides and isolates. The marks U+200E and U+200F reach no further than a letter does.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_overrides(name: str) -> str:
    return _DIRECTION_CONTROLS.sub("", name)
