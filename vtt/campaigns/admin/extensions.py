"""Where a higher app adds to these pages, from its own `admin` module."""

# Templates, shown on a campaign's page with `campaign` in their context.
hub_sections: list[str] = []
# Templates, shown in each scene's card there with the scene as `row`.
scene_sections: list[str] = []
