from functools import cached_property

from django.utils.translation import gettext

from vtt.dojo.room_types import CommonExtras, DojoRoom
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer


@register("lakeside")
class Lakeside(DojoRoom):
    @property
    def title(self) -> str:
        return gettext("The lakeside")

    @cached_property
    def extras(self) -> CommonExtras:
        return self.load_common()

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return self.common_shared_panels(self.extras) | {
            "picnic": self.panel("dojo/picnic.html", bowed_in=audience is Audience.PLAYERS),
            "crowd": self.panel("rooms/crowd.html", crowd=crowd),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return self.common_own_panels(self.extras, viewer)
