"""Apps that import this one (maps, discord) add to a campaign's page by appending here, from `admin.py`."""

from typing import Any

# Templates, shown on a campaign's page with `campaign` in their context.
hub_sections: list[str] = []
# Templates, shown in each scene's card there with the scene as `row`.
scene_sections: list[str] = []
# What those need of each scene, as for `prefetch_related`.
scene_prefetches: list[Any] = []
