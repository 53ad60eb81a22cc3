import json
from typing import Any

from django.core.management import BaseCommand

from vtt.campaigns.adventures import ADVENTURES, chances


class Command(BaseCommand):
    help = "For maintainers: work out the chances that are shown with each adventure."
    requires_system_checks = []

    def handle(self, *args: str, **options: Any) -> None:
        by_slug = {slug: chances.worked_out(adventure.document) for slug, adventure in ADVENTURES.items()}
        chances.FILE.write_text(json.dumps(by_slug, indent=2) + "\n", encoding="utf-8")
        self.stdout.write(f"Wrote {chances.FILE}")
