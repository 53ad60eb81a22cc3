"""Version 1. A view's docstring is its description in the schema."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from django.db.models import Q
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


class TokenRequest(HttpRequest):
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


def route(
    method: str, path: str, tag: str, summary: str, refusals: Iterable[int] = ()
) -> Callable[[Callable[..., Any]], Any]:
    """Register a view. Its return type is its answer in the schema. A GET runs inside `read_only`."""

    def register(view: Callable[..., Any]) -> Any:
        errors = dict.fromkeys(sorted([400, 401, 503, *refusals]), schemas.Error)
        answers = {200: view.__annotations__["return"]} | errors
        operation = api.api_operation(
            [method], path, response=answers, operation_id=view.__name__, summary=summary, tags=[tag]
        )
        return operation(read_only()(view) if method == "GET" else view)

    return register


@route("GET", "/me", "You", "Who you are")
def get_me(request: TokenRequest) -> schemas.Me:
    """A token stands for an account, or for one seat at a bear table."""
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


@route("GET", "/campaigns", "Bears", "Your campaigns")
def list_campaigns(request: TokenRequest) -> list[schemas.CampaignListing]:
    """Those that an account runs, or the one that a seat is at."""
    token = request.auth
    own = Campaign.objects.filter(Q(gms=token.person) if token.person else Q(seats=token.seat))
    return [
        schemas.CampaignListing(
            key=one.room.key, name=one.name, role="gm" if token.person else "player", archived=one.archived
        )
        for one in own.select_related("room")
    ]


@route("GET", "/campaigns/{slug:key}", "Bears", "Where a game stands", refusals=[403, 404])
def get_campaign(request: TokenRequest, key: Key) -> schemas.Campaign:
    """The encounter, and whatever the game is waiting for."""
    room_type = room_type_called(key, TableRoom)
    return table.campaign_of(room_type, let_in(room_type, request.auth.visitor).audience)


@route("GET", "/campaigns/{slug:key}/sheets", "Bears", "The sheets", refusals=[403, 404])
def list_sheets(request: TokenRequest, key: Key) -> list[schemas.Sheet]:
    """Every agent and bear at the table that you may know of."""
    room_type = room_type_called(key, TableRoom)
    return table.sheets_of(room_type.state, let_in(room_type, request.auth.visitor).audience)


@route("GET", "/campaigns/{slug:key}/map", "Bears", "The map", refusals=[403, 404])
def get_map(request: TokenRequest, key: Key) -> maps.Map:
    """The open scene's, with the tokens that you may see. It is a 404 if there is none."""
    room_type = room_type_called(key, TableRoom)
    return maps.map_of(room_type, let_in(room_type, request.auth.visitor).audience)


@route("GET", "/hall", "Dojo", "The hall", refusals=[403])
def get_hall(request: TokenRequest) -> schemas.Hall:
    """Whom there is to challenge, and who is waiting for an answer."""
    hall = room_type_called(HALL, Hall)
    let_in(hall, request.auth.visitor)
    hall.expect(present_in(HALL))
    return dojo.hall_of(hall)


@route("GET", "/duels", "Dojo", "Duels", refusals=[403, 404, 422])
def list_duels(
    request: TokenRequest,
    live: Annotated[bool, Query(description="Only those that are still being fought.")] = False,
    before: Annotated[
        str, Query(pattern=KEY, description="The key of the last duel of the previous page.")
    ] = "",
    limit: Annotated[int, Query(ge=1, le=50)] = 20,
) -> list[schemas.Duel]:
    """The newest first."""
    let_in(room_type_called(HALL, Hall), request.auth.visitor)
    bouts = Bout.objects.select_related("room").order_by("-pk")
    if live:
        bouts = bouts.filter(ended=None)
    if before:
        bouts = bouts.filter(pk__lt=room_type_called(before, Mat).bout.pk)
    return [dojo.duel_of(BoutView.of(bout)) for bout in bouts[:limit]]


@route("GET", "/duels/{slug:key}", "Dojo", "A duel and its odds", refusals=[403, 404])
def get_duel(request: TokenRequest, key: Key) -> schemas.Duel:
    """The odds are exact fractions, such as `17/50`."""
    mat = room_type_called(key, Mat)
    let_in(mat, request.auth.visitor)
    return dojo.duel_of(BoutView.of(mat.bout))


@route("GET", "/rooms/{slug:key}/choices", "Any room", "What you can do now", refusals=[403, 404, 409, 422])
def list_choices(
    request: TokenRequest,
    key: RoomKey,
    by: Annotated[str, Query(pattern=KEY, description="For a GM: the id of the character to act for.")] = "",
) -> schemas.Choices:
    """Each with its chance, and a body that is ready to post. Talk and a GM's rulings aren't listed."""
    room_type = room_type_of(room_called(key))
    room_type.expect([request.auth.visitor])
    return choices_in(room_type, let_in(room_type, request.auth.visitor), by or None)


@route("POST", "/rooms/{slug:key}/actions", "Any room", "Do something", refusals=[403, 404, 409, 422, 429])
def post_action(
    request: TokenRequest,
    key: RoomKey,
    body: Body[dict[str, Any]],
    once: IdempotencyKey = "",
) -> schemas.Done:
    """What came of it is in the log. A `prompt` that has passed is refused with `too_late`."""
    name, fields = read_action(room_called(key).kind, body)
    page = ask(key, request.auth.visitor, name, fields, once)
    return schemas.Done(go_to=resolve(page).kwargs.get("key") if page else None)


@route("GET", "/rooms/{slug:key}/log", "Any room", "The log", refusals=[403, 404, 409, 422])
def read_log(
    request: TokenRequest,
    key: RoomKey,
    after: Annotated[str, Query(pattern=PLACE, description="An entry's number, or a `place`.")] = "0",
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> schemas.Log:
    """What has happened, as far as you may know of it, with your whispers in their places."""
    room = room_called(key)
    viewer = let_in(room_type_of(room), request.auth.visitor)
    return log_after(place_named(after, room, viewer), room, viewer, limit)
