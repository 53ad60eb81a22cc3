from vtt.campaigns.admin import extensions

extensions.scene_sections.append("maps/importer/scene.html")
