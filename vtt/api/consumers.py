"""A room's socket in JSON. It takes only answers to heartbeats: actions go over HTTP."""

import re

from django.http import HttpRequest
from django.utils import translation

from rules.refusal import Refusal
from vtt.api.render import ApiState, dismissal
from vtt.api.rooms import PLACE
from vtt.api.tokens import authenticate
from vtt.core import threads
from vtt.rooms.realtime.connections import Connection
from vtt.rooms.realtime.consumers import HubConsumer


class ApiConsumer(HubConsumer):
    """No origin is checked, since no cookie is read."""

    async def connect(self) -> None:
        # Accepted first: only an open socket can be told why it is being closed.
        await self.accept()
        request, after = HttpRequest(), self.query.get("after")
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        language = translation.get_language_from_request(request)
        try:
            token = await threads.BACKGROUND.run(authenticate, self.header(b"authorization"))
            if after is not None and not re.fullmatch(PLACE, after):
                raise Refusal("bad_input", "“after” must be the number of an entry, or a place.")
        except Refusal as refusal:
            with translation.override(language):
                farewell = dismissal(refusal)
            await self.send(farewell.last_message, close=farewell.close_code)
        else:
            state = ApiState(visitor=token.visitor, language=language, token_id=token.pk, place=after)
            self.attach(Connection(self.base_send, token.visitor), state)
