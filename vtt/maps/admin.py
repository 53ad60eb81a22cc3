from django.db.models import Prefetch

from vtt.campaigns.admin import extensions
from vtt.maps.room_types import maps

extensions.scene_sections.append("maps/importer/scene.html")
extensions.scene_prefetches.append(Prefetch("map", maps()))
