from django.utils import translation
from django.utils.safestring import mark_safe

from tests.screens import costs
from vtt.rooms import panel_cache
from vtt.rooms.panel_cache import PanelCache, render_panel
from vtt.table.panels.controls import Way


def button(title="Maul", percent=50):
    return render_panel("table/way.html", way=Way("power", title, "under 4", percent))


def test_values_that_are_equal_but_read_differently_are_kept_apart():
    assert ">1%<" in button(percent=1)
    assert ">True%<" in button(percent=True)
    assert "<bdi><b></bdi>" in button(mark_safe("<b>"))
    assert "<bdi>&lt;b&gt;</bdi>" in button("<b>")


def test_each_language_has_its_own():
    english = render_panel("rooms/strike_tag.html")
    with translation.override("ru"):
        assert render_panel("rooms/strike_tag.html") != english


def test_it_is_bounded_and_keeps_what_is_in_use(db, monkeypatch):
    monkeypatch.setattr(panel_cache, "GENERATION_SIZE", 5000)
    monkeypatch.setattr(panel_cache, "cache", PanelCache())
    with costs() as spent:
        for percent in range(100):
            button("In use")
            button(percent=percent)
        button(percent=0)
    assert spent["renders"] == 1 + 100 + 1
