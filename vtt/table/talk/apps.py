from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "vtt.table.talk"
