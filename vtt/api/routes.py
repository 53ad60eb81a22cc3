"""Version 1. A view's docstring is its description in the schema."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.views.decorators.cache import never_cache
from ninja import Body, NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.params.functions import Header, Path, Query
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic_core import from_json

from rules.refusal import Refusal
from vtt.api import dojo, maps, schemas, table
from vtt.api.actions import action_schemas, read_action
from vtt.api.errors import JSON, ROOT, bad_input, not_found, refuse
from vtt.api.models import Token
from vtt.api.rooms import PLACE, choices_in, log_after, place_named, room_called, room_type_called
from vtt.api.tokens import authenticate
from vtt.campaigns.models import Campaign
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout, Member
from vtt.dojo.room_types import HALL
from vtt.dojo.view_models import BoutView, MemberView
from vtt.rooms.actions import ask, let_in
from vtt.rooms.models import Room
from vtt.rooms.reads import read_only
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.room_types import room_type_of
from vtt.rooms.views import KEY_LENGTH
from vtt.table.room_type import TableRoom

STATUSES = {
    400: "The request can't be read.",
    401: "The token is absent, mistyped or no longer works.",
    403: "That isn't this token's to see or to do.",
    404: "There is no such thing.",
    409: "The game, as it stands, doesn't allow it. Nothing was changed.",
    422: "A parameter or field is wrong. The message names it.",
    429: "Too many actions. Wait for `Retry-After` seconds.",
    503: "Storage is unavailable. Wait for `Retry-After` seconds.",
}

KEY = "^[-a-zA-Z0-9_]*$"
Key = Annotated[str, Path(pattern=KEY)]
RoomKey = Annotated[str, Path(pattern=KEY, description="The key of a campaign or a duel, or `hall`.")]
IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        max_length=KEY_LENGTH,
        description="Random text. For a day, whatever you send here with the same key gets the first answer.",
    ),
]


class Asking(HttpRequest):
    auth: Token


class PersonalToken(HttpBearer):
    """The only way in. No cookie is read, so another site's page can do nothing here."""

    def __call__(self, request: HttpRequest) -> Token:
        return self.authenticate(request, request.headers.get("Authorization", ""))

    def authenticate(self, request: HttpRequest, token: str) -> Token:
        return authenticate(token)


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        """Unlike `json`, this refuses half a surrogate pair, which no database can store."""
        body: dict[str, Any] = from_json(request.body, allow_inf_nan=False)
        return body


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(path_prefix=ROOT)
        for path in schema["paths"].values():
            for operation in path.values():
                for status in operation["responses"].keys() & STATUSES.keys():
                    operation["responses"][status]["description"] = STATUSES[status]
        body = schema["paths"][ROOT + "rooms/{key}/actions"]["post"]["requestBody"]
        body["content"][JSON]["schema"] = {"anyOf": action_schemas()}
        return schema


api = Api(
    title="Bearpit",
    version="1",
    description="Play at a bear table or in the dojo. The socket is described at /api/v1/docs.",
    auth=PersonalToken(),
    parser=StrictJson(),
    docs_url=None,
    urls_namespace="api",
)
api.add_decorator(never_cache, mode="view")


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refuse(refusal)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return refuse(bad_input(error.errors))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refuse(Refusal("bad_json", "The body isn't JSON: %(cause)s.", cause=str(error.__cause__)))


@api.exception_handler(Room.DoesNotExist)
def _gone(request: HttpRequest, error: Room.DoesNotExist) -> HttpResponse:
    return refuse(not_found())


def _answers(success: Any, *statuses: int) -> dict[int, Any]:
    return {200: success} | dict.fromkeys(sorted([400, 401, 503, *statuses]), schemas.Error)


@api.get("/me", response=_answers(schemas.Me), summary="Who you are", tags=["You"])
def get_me(request: Asking) -> schemas.Me:
    """A token stands for an account, or for one seat at a bear table."""
    with read_only():
        if seat := request.auth.seat:
            room_type = TableRoom(seat.campaign.room)
            viewer = room_type.viewer(request.auth.visitor)
            agent = room_type.state.agent_of(viewer) if viewer else None
            place = schemas.Seat(campaign=seat.campaign.room.key, agent=agent.id if agent else None)
            return schemas.Me(name=seat.name, seat=place, fighter=None)
        person = request.auth.person
        member = Member.objects.filter(person=person, inside=True).first()
        name = (person and person.username) or str(member or person)
        return schemas.Me(
            name=name, seat=None, fighter=dojo.fighter_of(MemberView.of(member)) if member else None
        )


@api.get(
    "/campaigns", response=_answers(list[schemas.CampaignListing]), summary="Your campaigns", tags=["Bears"]
)
def list_campaigns(request: Asking) -> list[schemas.CampaignListing]:
    """Those that an account runs, or the one that a seat is at."""
    token = request.auth
    own = (
        Campaign.objects.filter(gms=token.person)
        if token.person
        else Campaign.objects.filter(seats=token.seat)
    )
    return [
        schemas.CampaignListing(
            key=one.room.key, name=one.name, role="gm" if token.person else "player", archived=one.archived
        )
        for one in own.select_related("room")
    ]


@api.get(
    "/campaigns/{slug:key}",
    response=_answers(schemas.Campaign, 403, 404),
    summary="Where a game stands",
    tags=["Bears"],
)
def get_campaign(request: Asking, key: Key) -> schemas.Campaign:
    """The encounter, and whatever the game is waiting for."""
    with read_only():
        room_type = room_type_called(key, TableRoom)
        return table.campaign_of(room_type, let_in(room_type, request.auth.visitor).audience)


@api.get(
    "/campaigns/{slug:key}/sheets",
    response=_answers(list[schemas.Sheet], 403, 404),
    summary="The sheets",
    tags=["Bears"],
)
def list_sheets(request: Asking, key: Key) -> list[schemas.Sheet]:
    """Every agent and bear at the table that you may know of."""
    with read_only():
        room_type = room_type_called(key, TableRoom)
        return table.sheets_of(room_type.state, let_in(room_type, request.auth.visitor).audience)


@api.get(
    "/campaigns/{slug:key}/map", response=_answers(maps.Map, 403, 404), summary="The map", tags=["Bears"]
)
def get_map(request: Asking, key: Key) -> maps.Map:
    """The open scene's, with the tokens that you may see. It is a 404 if there is none."""
    with read_only():
        room_type = room_type_called(key, TableRoom)
        return maps.map_of(room_type, let_in(room_type, request.auth.visitor).audience)


@api.get("/hall", response=_answers(schemas.Hall, 403), summary="The hall", tags=["Dojo"])
def get_hall(request: Asking) -> schemas.Hall:
    """Whom there is to challenge, and who is waiting for an answer."""
    with read_only():
        hall = room_type_called(HALL, Hall)
        let_in(hall, request.auth.visitor)
        hall.expect(present_in(HALL))
        return dojo.hall_of(hall)


@api.get("/duels", response=_answers(list[schemas.Duel], 403, 404, 422), summary="Duels", tags=["Dojo"])
def list_duels(
    request: Asking,
    live: Annotated[bool, Query(description="Only those that are still being fought.")] = False,
    before: Annotated[
        str, Query(pattern=KEY, description="The key of the last duel of the previous page.")
    ] = "",
    limit: Annotated[int, Query(ge=1, le=50)] = 20,
) -> list[schemas.Duel]:
    """The newest first."""
    with read_only():
        let_in(room_type_called(HALL, Hall), request.auth.visitor)
        bouts = Bout.objects.select_related("room").order_by("-pk")
        if live:
            bouts = bouts.filter(ended=None)
        if before:
            bouts = bouts.filter(pk__lt=room_type_called(before, Mat).bout.pk)
        return [dojo.duel_of(BoutView.of(bout)) for bout in bouts[:limit]]


@api.get(
    "/duels/{slug:key}",
    response=_answers(schemas.Duel, 403, 404),
    summary="A duel and its odds",
    tags=["Dojo"],
)
def get_duel(request: Asking, key: Key) -> schemas.Duel:
    """The odds are exact fractions, such as `17/50`."""
    with read_only():
        mat = room_type_called(key, Mat)
        let_in(mat, request.auth.visitor)
        return dojo.duel_of(BoutView.of(mat.bout))


@api.get(
    "/rooms/{slug:key}/choices",
    response=_answers(schemas.Choices, 403, 404, 409, 422),
    summary="What you can do now",
    tags=["Any room"],
)
def list_choices(
    request: Asking,
    key: RoomKey,
    by: Annotated[str, Query(pattern=KEY, description="For a GM: the id of the character to act for.")] = "",
) -> schemas.Choices:
    """Each with its chance, and a body that is ready to post. Talk and a GM's rulings aren't listed."""
    with read_only():
        room_type = room_type_of(room_called(key))
        room_type.expect([request.auth.visitor])
        return choices_in(room_type, let_in(room_type, request.auth.visitor), by or None)


@api.post(
    "/rooms/{slug:key}/actions",
    response=_answers(schemas.Done, 403, 404, 409, 422, 429),
    summary="Do something",
    tags=["Any room"],
)
def post_action(
    request: Asking,
    key: RoomKey,
    body: Body[dict[str, Any]],
    once: IdempotencyKey = "",
) -> schemas.Done:
    """What came of it is in the log. A `prompt` that has passed is refused with `too_late`."""
    name, fields = read_action(room_called(key).kind, body)
    page = ask(key, request.auth.visitor, name, fields, once)
    return schemas.Done(go_to=resolve(page).kwargs.get("key") if page else None)


@api.get(
    "/rooms/{slug:key}/log",
    response=_answers(schemas.Log, 403, 404, 409, 422),
    summary="The log",
    tags=["Any room"],
)
def read_log(
    request: Asking,
    key: RoomKey,
    after: Annotated[str, Query(pattern=PLACE, description="An entry's number, or a `place`.")] = "0",
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> schemas.Log:
    """What has happened, as far as you may know of it, with your whispers in their places."""
    with read_only():
        room = room_called(key)
        viewer = let_in(room_type_of(room), request.auth.visitor)
        return log_after(place_named(after, room, viewer), room, viewer, limit)
