import json
from io import BytesIO
from zipfile import ZipFile

from vtt.campaigns.archive.format import FORMAT, VERSION


def archive(campaign):
    file = BytesIO()
    with ZipFile(file, "w") as packed:
        packed.writestr("campaign.json", json.dumps({"format": FORMAT, "version": VERSION} | campaign))
    return file.getvalue()
