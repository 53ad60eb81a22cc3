"""Apps that import this one (maps, discord) add to a campaign's page by appending here, from `admin.py`."""

# Templates, shown on a campaign's page with `campaign` in their context.
hub_sections: list[str] = []
# Templates, shown in each scene's card there with the scene as `row`.
scene_sections: list[str] = []
