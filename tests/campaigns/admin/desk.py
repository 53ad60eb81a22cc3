"""Admin forms, filled in as a browser would fill them."""

from html.parser import HTMLParser
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

IN_PLACE = {"HX-Request": "true"}


def url(row, page="change"):
    model = row._meta.model_name
    if model == "character":
        model = "npc" if row.is_person else "bear" if row.kind_id else "agent"
    return reverse(f"admin:campaigns_{model}_{page}", args=[row.pk])


def place(campaign, row):
    at = f"{row._meta.model_name}-{row.pk}"
    return f"{url(campaign)}?at={at}#{at}"


def add_url(model, campaign):
    return f"{reverse(f'admin:campaigns_{model}_add')}?campaign={campaign.pk}"


def list_url(model):
    return reverse(f"admin:campaigns_{model}_changelist")


def png(colour="red"):
    file = BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return SimpleUploadedFile("map.png", file.getvalue())


class Form(HTMLParser):
    """A page's main form, open in a tab. After a refusal it holds what the server sent back."""

    def __init__(self, client, address):
        super().__init__()
        self.client, self.address = client, address
        self._read(client.get(address, headers=IN_PLACE))

    def _read(self, response):
        assert response.status_code == 200
        self.text, self.values, self._inside, self._open = response.text, {}, False, None
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name", "")
        if tag == "form":
            self._inside = "data-draft" in given
        if not self._inside or "__prefix__" in name:
            return
        if tag in ("select", "textarea") and name:
            self._open = (tag, name)
        elif tag == "option" and self._open and ("selected" in given or self._open[1] not in self.values):
            self.values[self._open[1]] = [given["value"]]
        elif tag == "input" and given["type"] in ("checkbox", "radio"):
            if "checked" in given:
                self.values.setdefault(name, []).append(given.get("value", "on"))
        elif tag == "input" and given["type"] != "file":
            self.values[name] = [given.get("value", "")]

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [text.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def add_row(self, prefix, **fields):
        number = int(self.values[f"{prefix}-TOTAL_FORMS"][0])
        self.values[f"{prefix}-TOTAL_FORMS"] = [number + 1]
        return self.row(prefix, number, **fields)

    def row(self, prefix, number, **fields):
        self.values |= {f"{prefix}-{number}-{name}": value for name, value in fields.items()}
        return self

    def _post(self, fields):
        values = {name: value for name, value in (self.values | fields).items() if value is not False}
        return self.client.post(self.address, values)

    def save(self, **fields):
        response = self._post(fields)
        assert response.status_code == 302, response.context["errors"]
        return response.url

    def refused(self, **fields):
        """What is said to be wrong."""
        response = self._post(fields)
        self._read(response)
        return " ".join(str(error) for error in response.context["errors"])
