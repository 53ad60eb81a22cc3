from rules.dojo.etiquette import Ground
from vtt.dojo.room_types import CommonRoom
from vtt.rooms.room_types import Panels, register
from vtt.rooms.viewers import Audience, Crowd, Viewer


@register("lakeside")
class Lakeside(CommonRoom):
    ground = Ground.LAKESIDE

    def shared_panels(self, audience: Audience, crowd: Crowd) -> Panels:
        return {
            "picnic": self.render("dojo/picnic.html", bowed_in=audience is Audience.PLAYERS),
            "crowd": self.render("rooms/crowd.html", crowd=crowd),
        }

    def own_panels(self, viewer: Viewer, crowd: Crowd) -> Panels:
        return {"summons": self.summons(viewer)}
