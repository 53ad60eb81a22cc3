"""Who can do what. Every role that a row doesn't name must be refused, learn nothing and change nothing.

A new route or action needs one line here: see `rows.py` for the words, `roles.py` for the people, and
`world.py` for the `{names}` and the moments.
"""

import re

from tests.campaigns.admin.desk import png
from tests.discord.stand_in import ADDRESS
from tests.security.files import archive
from tests.security.roles import (
    AT_THE_TABLE,
    EVERYONE,
    FIGHTERS,
    GM,
    GUESTS,
    HOST,
    MEMBERS,
    NOBODY,
    OTHER_GM,
    OTHER_PLAYER,
    PASSWORD,
    PLAYER,
    PREPARERS,
    SEATED,
    STAFF,
)
from tests.security.rows import File, act, api_act, api_get, get, post, put
from vtt.api.actions import PROMISED

PICTURE = File("picture.png", png().read())
NOTES = "# Ferry\n## Deck\n> Fog.\n\nFight: a ninja"
NEW_ACCOUNT = {"username": "Nadia", "password": "bears and barrels"}
NEW_AGENT = {"name": "Nadia", "take": "built", "once": "once", "power": 4, "speed": 3, "charm": 2, "dbk": 1}
NEW_AGENT |= {"power_skill": "Wrestling", "item_1": "rope", "item_2": "torch"}

THE_HOUSE = [
    get("/", EVERYONE),
    get("/play/bar/", EVERYONE),
    post("/play/bar/", EVERYONE, name="Nadia", take=1, once="once"),
    get("/play/bar/", MEMBERS | HOST, when="dojo_closed"),
    post("/play/bar/", MEMBERS | HOST, when="dojo_closed", name="Nadia", once="once"),
    post("/table/{strangers_table}/adopt/", OTHER_GM, when="strangers_game"),
    post("/table/{table}/adopt/", NOBODY),
    get("/rules/", EVERYONE),
    get("/credits/", EVERYONE),
    get("/healthz", EVERYONE),
    get("/figures/{look}/face.svg", EVERYONE),
    get("/figures/{look}/body.svg", EVERYONE),
    get("/manifest.json", EVERYONE),
    get("/service-worker.js", EVERYONE),
    get("/sign-in/?next=/rules/", EVERYONE),
    post("/sign-in/", EVERYONE, username="Gleb", password=PASSWORD),
    post("/sign-out/", EVERYONE, leads_to="/"),
    get("/sign-up/", NOBODY),
    post("/sign-up/", NOBODY, **NEW_ACCOUNT),
    get("/sign-up/", EVERYONE, when="sign_up_open"),
    post("/sign-up/", EVERYONE, when="sign_up_open", **NEW_ACCOUNT),
    get("/add-password/", GUESTS),
    post("/add-password/", GUESTS, **NEW_ACCOUNT),
    get("/account/", MEMBERS | HOST),
    post("/account/", MEMBERS, password=PASSWORD, sure="on"),
    post("/uploads/?size=4", STAFF, stores=False),
    put("/uploads/{upload}/?offset=0", GM, body=b"four", stores=False),
]

# A link works for whoever has it.
THE_LINKS = [
    get("/welcome/{welcome}/", EVERYONE),
    post("/welcome/{welcome}/", EVERYONE, **NEW_ACCOUNT),
    get("/new-password/{new_password}/", EVERYONE),
    post("/new-password/{new_password}/", EVERYONE, password="bears and barrels"),
    get("/join/{invitation}/", EVERYONE - SEATED, invites=True),
    post("/join/{invitation}/", EVERYONE - SEATED, invites=True, **NEW_AGENT),
    get("/join/{invitation}/photos/{photo}", EVERYONE),
    get("/join/{invitation}/photos/{lurkers_photo}", NOBODY),
    get("/seat/{seat}/", EVERYONE, leads_to="/table/"),
    post("/seat/{seat}/", EVERYONE, leads_to="/table/"),
    get("/seat/{issued}/", EVERYONE, when="link_issued", leads_to="/table/"),
    get("/watch/{onlookers}/", EVERYONE, leads_to="/table/"),
    get("/watch/{onlookers}/tv/", EVERYONE, invites=True),
    get("/watch/{onlookers}/overlay/", EVERYONE, invites=True),
    get("/dojo/?pass={dojo_pass}", EVERYONE, when="dojo_closed", leads_to="/dojo/"),
    # One kind of link is no use as another.
    get("/welcome/{new_password}/", NOBODY),
    get("/new-password/{welcome}/", NOBODY),
    get("/join/{onlookers}/", NOBODY),
    get("/seat/{invitation}/", NOBODY),
    get("/watch/{invitation}/", NOBODY),
]

OLGA = {"by": "{agent_key}", "prompt": "{prompt}"}
MENDED = {"name": "Olya", "face": "agents/3", "power_skill": "Wrestling"}
IDEAS = [
    {"what": "scene", "title": "Alley", "backdrop": "blank-map", "columns": 5, "rows": 5, "at_once": "on"},
    {"what": "handout", "title": "Telegram", "text": "Run", "upload": PICTURE, "reader": "seat-{seat_key}"},
    {"what": "person", "name": "Zoya", "portrait": "agents/3", "notes": "A spy", "at_once": "on"},
    {"what": "counter", "title": "Alarm", "size": 4},
    {"what": "note", "note": "Zoya lies"},
]
THE_TABLE = [
    get("/table/{table}/", AT_THE_TABLE),
    get("/table/{table}/", AT_THE_TABLE, when="objective_kept_back"),
    get("/rooms/{table}/log/?before=999", AT_THE_TABLE),
    get("/rooms/{table}/log.html", AT_THE_TABLE),
    get("/rooms/{table}/log.json", AT_THE_TABLE),
    get("/rooms/{table}/dice-chart/", AT_THE_TABLE),
    get("/table/{table}/agent/", PLAYER, when="olga_is_out"),
    post("/table/{table}/agent/", PLAYER, when="olga_is_out", **NEW_AGENT),
    get("/table/{table}/characters/{agent_key}/", SEATED),
    get("/table/{table}/characters/{foe}/", GM),
    get("/table/{table}/files/", AT_THE_TABLE),
    get("/table/{table}/recap/", AT_THE_TABLE),
    get("/table/{table}/recap/?download", AT_THE_TABLE),
    get("/table/{table}/recap/pictures/{picture}", AT_THE_TABLE),
    get("/table/{table}/recap/pictures/{lurkers_photo}", NOBODY),
    get("/table/{table}/characters/{agent_key}/record/", AT_THE_TABLE),
    get("/table/{table}/characters/{lurker}/record/", NOBODY),
    act("table", "pin", GM, text="Thursday"),
    get("/table/{table}/last-roll/", GM),
    get("/table/{table}/effects/", GM, when="on_the_train"),
    get("/table/{table}/characters/{agent_key}/?try", SEATED, when="agents_turn"),
    get("/table/{table}/invitation.svg", NOBODY),
    get("/table/{table}/invitation.svg", AT_THE_TABLE, when="invitation_on_tv"),
    get("/table/{table}/characters/{agent_key}/file/", SEATED),
    post("/table/{table}/characters/{agent_key}/file/", SEATED, **MENDED),
    post("/table/{table}/characters/{agent_key}/file/", SEATED, name="Olga", photo=PICTURE),
    get("/table/{table}/characters/{lurker}/file/", GM),
    post("/table/{table}/characters/{foe}/file/", GM, name="Grisha", photo=PICTURE),
    get("/table/{table}/photos/{photo}", AT_THE_TABLE | HOST),
    get("/table/{table}/photos/{lurkers_photo}", PREPARERS),
    get("/table/{table}/photos/{spys_photo}", PREPARERS),
    get("/maps/{map}/tokens/{spys_token}/{spys_photo}", PREPARERS),
    get("/table/{table}/characters/{spy}/", GM),
    get("/table/{table}/invent/", GM),
    *(post("/table/{table}/invent/", GM, once="once", during="{open_scene_key}", **idea) for idea in IDEAS),
    get("/table/{table}/links/", SEATED),
    post("/table/{table}/links/renew/", PLAYER),
    get("/table/{table}/manifest.json", AT_THE_TABLE),
    get("/table/{table}/handouts/{shown_key}/", AT_THE_TABLE | HOST),
    get("/table/{table}/handouts/{shown_key}/{picture}", AT_THE_TABLE | HOST),
    get("/table/{table}/handouts/{handout_key}/", PREPARERS),
    get("/table/{table}/handouts/{handout_key}/{picture}", PREPARERS),
    get("/table/{table}/handouts/{olgas_key}/", SEATED | HOST),
    get("/table/{table}/handouts/{olgas_key}/{picture}", SEATED | HOST),
    get("/table/{table}/handouts/{ivans_key}/", PREPARERS),
    get("/table/{table}/handouts/{ivans_key}/{picture}", PREPARERS),
    get("/table/{table}/scenes/{open_scene_key}/{picture}", AT_THE_TABLE | HOST),
    get("/table/{table}/scenes/{scene_key}/{picture}", PREPARERS),
    get("/table/{table}/talk/", AT_THE_TABLE),
    get("/table/{table}/talk/search/?q=secret", AT_THE_TABLE),
    act("table", "attack", SEATED, when="agents_turn", **OLGA, claim="power", target="{foe}"),
    act("table", "attack", SEATED, when="agents_turn", **OLGA, claim="power", target="{foe}", words="Hup"),
    act("table", "stunt", SEATED, when="agents_turn", **OLGA, claim="power", aim="other", words="Hup"),
    act("table", "heckle", SEATED, when="olga_is_floored", **OLGA, target="{ivan}"),
    act("table", "pick-up", SEATED, when="ivan_has_dropped_his_pistol", **OLGA, item="pistol"),
    act("table", "allow-search", GM, when="olga_asks_to_search", who="{agent_key}", prompt="{prompt}"),
    act("table", "deny-search", GM, when="olga_asks_to_search", who="{agent_key}"),
    act("table", "effect", GM, who="{foe}", what="mark", words="damp"),
    act("table", "unmark", GM, when="on_the_train", who="{ivan}", label="damp"),
    act("table", "get-up", GM, when="olga_is_out"),
    act("table", "remember", GM, fact="The roof"),
    act("table", "count", GM, when="on_the_train", counter="{lever}", by=1),
    act("table", "cue", GM, when="on_the_train", cue="Go by the roof"),
    act("table", "dismiss", GM, when="on_the_train", prompt="{waiting}"),
    act("table", "tell-outcome", GM, when="on_the_train", test="{bluff}", outcome="success"),
    act("table", "show-objective", GM, when="in_the_dining_car"),
    act("table", "watch", SEATED, when="agents_turn", **OLGA, claim="dbk", target="{foe}"),
    act(
        "table",
        "boost",
        GM,
        when="kingpins_turn",
        by="{kingpin}",
        prompt="{kingpins_prompt}",
        claim="dbk",
        target="{foe}",
    ),
    act("table", "pass", SEATED, when="agents_turn", **OLGA),
    act("table", "dodge", SEATED, when="olga_must_dodge", **OLGA, claim="speed"),
    act("table", "spread", SEATED, when="olga_is_hit", **OLGA, power=1),
    act("table", "heal", SEATED, when="after_a_fight", **OLGA, claim="charm", target="{ivan}"),
    act("table", "test", SEATED, **OLGA, claim="charm"),
    act("table", "search", SEATED, **OLGA, claim="speed", item="rope"),
    act("table", "decline", SEATED, **OLGA, call="{call}"),
    act("table", "hand-over", SEATED, **OLGA, item="sabre", target="{ivan}"),
    act("table", "drop", SEATED, **OLGA, item="sabre"),
    act("table", "drop", GM, by="{ivan}", item="assault shotgun"),
    act("table", "say", SEATED, text="Hello"),
    act("table", "roll-dice", SEATED, text="2d6"),
    act("table", "save-roll", SEATED, text="3d6"),
    act("table", "forget-roll", SEATED, roll="gone"),
    act("table", "speak-as", PLAYER, who="{agent_key}"),
    act("table", "speak-as", GM, who="{foe}"),
    act("table", "set-answers", PLAYER, answers="plain"),
    act("table", "save-notes", PLAYER, text="New", was="player secret"),
    act("table", "leave-table", PLAYER),
    act("table", "undo", GM, prompt="{last_step}"),
    act("table", "start", GM, prompt="{encounters}"),
    act("table", "end", GM, when="agents_turn", prompt="{encounters}"),
    act("table", "play-side", GM, when="agents_turn", prompt="{turn}"),
    act("table", "overrule", GM, when="olga_has_rolled", prompt="{last_roll}", modifier=1),
    act("table", "rest", GM),
    act("table", "take-off", GM, who="{foe}"),
    act("table", "hide", GM, who="{foe}"),
    act("table", "reveal", GM, who="{lurker}"),
    act("table", "restore", GM, who="{ivan}"),
    act("table", "call-test", GM, who="{ivan}", stat="charm"),
    act("table", "call-off", GM, call="{call}"),
    act("table", "give", GM, who="{ivan}", item="rope"),
    act("table", "rule", GM, who="{ivan}", modifier=1),
    act("table", "correct", GM, who="{ivan}", speed=1),
    act("table", "new-mission", GM),
    act("table", "who-runs", GM, referee="on"),
    act("table", "go-on", SEATED, when="refereed", prompt="{moment}"),
    act("table", "volunteer", SEATED, when="refereed", test="{bluff}", who="{companion}"),
    act("table", "show-out", PLAYER, when="without_a_gm", seat="{latecomer}"),
    act("table", "next-adventure", PLAYER, when="without_a_gm", prompt="{mission_key}", adventure="van"),
    get("/table/{table}/missions/", SEATED, when="refereed"),
    get("/table/{table}/missions/", GM),
    act("table", "begin-mission", GM, prompt="{mission_key}", mission="{mission_key}"),
    act("table", "begin-adventure", GM, prompt="{mission_key}", adventure="van"),
    act("table", "add-bears", GM, kind="{kind}", count=1),
    act("table", "bring-on", GM, who="{bear_key}"),
    act("table", "house-rules", GM, equal_succeeds="on"),
    act("table", "open-scene", GM, scene="{scene_key}"),
    act("table", "planned-encounter", GM, prompt=0, encounter="{encounter_key}"),
    act("table", "planned-test", GM, prompt=0, test="{test_key}"),
    act("table", "give-loot", GM, prompt=0, stock="{stock_key}", who="{ivan}"),
    act("table", "show-handout", GM, handout="{handout_key}"),
    act("table", "slip-handout", GM, handout="{handout_key}", reader="seat-{seat_key}"),
    act("table", "disguise", GM, who="{foe}", false_name="Barman", false_portrait="agents/9"),
    act("table", "give-stats", GM, who="{spy}", power=2, speed=2),
    act("table", "take-back-handout", GM, handout="{shown_key}"),
    act("table", "reveal-roll", GM, entry="{secret_roll}"),
    act("table", "remove-player", GM, seat="{seat_key}"),
    act("table", "reissue-link", GM, seat="{seat_key}"),
    act("table", "show-invitation", GM, shown="on"),
    act("table", "renew-link", GM, link="invitation"),
]


def on_the_map(action, at_the_table, **fields):
    """The same at the table, and at the desk where the map is prepared."""
    return [
        act(room, action, roles, map="{map}", **fields)
        for room, roles in (("table", at_the_table), ("map", PREPARERS))
    ]


THE_MAP = [
    get("/maps/{map}/", PREPARERS),
    get("/maps/{map}/tiles/{tiles}/0/0/0", AT_THE_TABLE | HOST),
    get("/maps/{map}/veil", AT_THE_TABLE | HOST),
    get("/maps/{map}/sketch", AT_THE_TABLE | HOST),
    get("/maps/{map}/tokens/{prop_key}/", PREPARERS),
    get("/maps/{map}/tokens/{prop_key}/{picture}", AT_THE_TABLE | HOST),
    get("/maps/{map}/tokens/{hidden_prop_key}/{picture}", PREPARERS),
    post("/maps/{map}/tokens/{prop_key}/upload/", PREPARERS, picture=PICTURE),
    get("/maps/scenes/{scene}/", PREPARERS),
    get("/maps/scenes/{scene}/", PREPARERS, in_place=True),
    post("/maps/scenes/{scene}/", PREPARERS, blank="", columns=5, rows=5),
    get("/maps/{map}/grid/", PREPARERS),
    post("/maps/{map}/grid/", PREPARERS, square=50, grid_x=0, grid_y=0),
    get("/maps/{map}/remove/", PREPARERS),
    post("/maps/{map}/remove/", PREPARERS),
    act("map", "say", NOBODY, text="Hello"),
    *on_the_map("move-token", SEATED, token="{token}", points="5 5"),
    *on_the_map("move-token", GM, token="{prop_key}", points="5 5"),
    *on_the_map("draw", SEATED, points="1 1 2 2", ink="red"),
    *on_the_map("erase", SEATED, points="1 1"),
    *on_the_map("add-prop", GM, points="5 5", art="crate"),
    *on_the_map("dress-token", GM, token="{prop_key}", size=2),
    *on_the_map("size-token", GM, token="{prop_key}", size=2),
    *on_the_map("remove-prop", GM, token="{prop_key}"),
    *on_the_map("way-in", GM, points="5 5"),
    *on_the_map("add-wall", GM, points="1 1 2 2"),
    *on_the_map("remove-walls", GM, points="10 1"),
    *on_the_map("walls-hold", GM),
    *on_the_map("door", GM, points="10 4.5"),
    *on_the_map("fog-kind", GM, fog="painted"),
    *on_the_map("fog", GM, points="1 1", lift="on"),
    *on_the_map("all-fog", GM, lift="on"),
]

PREPARING = [
    post("/bar-fight/", STAFF),
    post("/campaigns/adventures/bar/copy/", STAFF),
    get("/campaigns/{campaign}/forecast/", PREPARERS),
    get("/campaigns/{campaign}/forecast/run/?brief=1", PREPARERS),
    get("/campaigns/{campaign}/forecast/table/?brief=1", PREPARERS),
    get("/campaigns/encounters/{encounter}/forecast/", PREPARERS),
    get("/campaigns/encounters/{encounter}/forecast/make-it-fair/", PREPARERS),
    post("/campaigns/encounters/{encounter}/forecast/apply/?basic=2", PREPARERS),
    get("/campaigns/encounters/{encounter}/forecast/shorter/", PREPARERS),
    post("/campaigns/encounters/{encounter}/forecast/shorter/apply/?rally=1", PREPARERS),
    get("/campaigns/import/", STAFF),
    post("/campaigns/import/", STAFF, file=File("one.zip", archive({"name": "Imported"}))),
    get("/campaigns/{campaign}/missions/import/", PREPARERS, in_place=True),
    post(
        "/campaigns/{campaign}/missions/import/", PREPARERS, file=File("one.zip", archive({"name": "Next"}))
    ),
    get("/campaigns/{campaign}/export/", PREPARERS),
    get("/campaigns/{campaign}/discord/", PREPARERS),
    post("/campaigns/{campaign}/discord/connect/", PREPARERS, address=ADDRESS),
    post("/campaigns/{campaign}/discord/test/", PREPARERS),
    post("/campaigns/{campaign}/discord/disconnect/", PREPARERS),
    get("/campaigns/notes/", STAFF),
    post("/campaigns/notes/", STAFF, text=NOTES, name="Ferry"),
    post("/campaigns/notes/", STAFF, stores=False, text=NOTES, preview="1"),
    get("/campaigns/{campaign}/notes/", PREPARERS),
    post("/campaigns/{campaign}/notes/", PREPARERS, text=NOTES),
    get("/campaigns/missions/{mission}/notes/", PREPARERS),
    post("/campaigns/missions/{mission}/notes/", PREPARERS, text=NOTES),
    post("/campaigns/notes/as-text/", STAFF, stores=False, file=File("notes.md", NOTES.encode())),
    get("/campaigns/notes/forecast/?basic=1", STAFF),
    get("/campaigns/notes/forecast/?basic=1&campaign={campaign}", PREPARERS),
    get("/campaigns/roster-template/", STAFF),
    get("/campaigns/{campaign}/roster/import/", PREPARERS),
    post("/campaigns/{campaign}/roster/import/", PREPARERS, pasted="Name,Kind\nGrisha,basic", confirm="yes"),
    get("/campaigns/{campaign}/roster/export/", PREPARERS),
    get("/campaigns/{campaign}/print/sheets/", PREPARERS),
    get("/campaigns/{campaign}/print/run-sheet/", PREPARERS),
    get("/campaigns/{campaign}/print/pictures/{handout_key}/", PREPARERS),
]


def admin_pages(at, row, listers, owners, change, in_place=False):
    """What Django's admin gives every model, but for adding and deleting."""
    return [
        get(f"{at}/", listers),
        get(f"{at}/{row}/", STAFF, leads_to=f"{at}/"),  # an old address, which looks nothing up
        get(f"{at}/{row}/history/", owners),
        get(f"{at}/{row}/change/", owners, in_place=in_place),
        post(f"{at}/{row}/change/", owners, as_shown=True, **change),
    ]


def prepared(model, row, buttons, new, adders=PREPARERS, doomed=None):
    """Any GM has a list of their own. A row is for its campaign's GMs, and the host."""
    at = f"/admin/campaigns/{model}"
    label = next(name for name in ("title", "name", "cue", "reason") if name in new)
    in_place = model not in ("campaign", "agent", "bear", "kind")
    in_the_editor = [
        get(f"{at}/{row}/change/", PREPARERS, leads_to="/admin/campaigns/campaign/"),
        post(f"{at}/{row}/change/", PREPARERS, stores=False, _preview="", **{label: "Changed"}),
    ]
    return [
        *admin_pages(at, row, STAFF, PREPARERS, {label: "Changed"}, in_place),
        *(in_the_editor if in_place else ()),
        post(f"{at}/", PREPARERS, action="copy_selected", _selected_action=row),
        get(f"{at}/add/?campaign={{campaign}}", adders, in_place=in_place),
        post(f"{at}/add/?campaign={{campaign}}", adders, as_shown=True, **new),
        get(f"{at}/{doomed or row}/delete/", PREPARERS, in_place=in_place),
        post(f"{at}/{doomed or row}/delete/", PREPARERS, post="yes"),
        *(post(f"{at}/{row}/{button}/", PREPARERS, earlier="") for button in buttons.split()),
    ]


def hosts_own(at, row, new):
    return [
        *admin_pages(at, row, HOST, HOST, {"name": "Changed"}),
        post(f"{at}/", HOST, action="delete_selected", _selected_action=row, post="yes"),
        get(f"{at}/add/", HOST),
        post(f"{at}/add/", HOST, as_shown=True, **new),
        get(f"{at}/{row}/delete/", HOST),
        post(f"{at}/{row}/delete/", HOST, post="yes"),
    ]


PEOPLE = "/admin/accounts/person"
THE_ADMIN = [
    get("/admin/", STAFF),
    get("/admin/login/", STAFF, leads_to="/admin/"),
    post("/admin/logout/", STAFF, leads_to="/"),
    get("/admin/password_change/", STAFF),
    post(
        "/admin/password_change/",
        STAFF,
        old_password=PASSWORD,
        new_password1="bears and barrels",
        new_password2="bears and barrels",
    ),
    get("/admin/password_change/done/", STAFF, leads_to="/admin/"),
    get("/admin/jsi18n/", STAFF),
    get("/admin/campaigns/", STAFF, leads_to="/admin/"),
    get("/admin/autocomplete/?app_label=campaigns&model_name=scene&field_name=campaign", STAFF),
    get("/admin/nowhere", NOBODY),
    *prepared("campaign", "{campaign}", "copy archive", {"name": "New"}, adders=STAFF),
    post("/admin/campaigns/campaign/{campaign}/unarchive/", PREPARERS, when="archived"),
    post("/admin/campaigns/campaign/{campaign}/add_gm/", PREPARERS, gm="Gleb"),
    post("/admin/campaigns/campaign/{campaign}/remove_gm/", PREPARERS, gm="Fyodor"),
    get("/admin/campaigns/campaign/bin/", STAFF, when="binned"),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/restore/", PREPARERS, when="binned"),
    get("/admin/campaigns/campaign/bin/items/{bin_item}/purge/", PREPARERS, when="binned"),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/purge/", PREPARERS, when="binned"),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/restore/", PREPARERS, when="scene_binned"),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/purge/", PREPARERS, when="scene_binned"),
    get("/admin/campaigns/campaign/bin/", STAFF, when="scene_binned"),
    post("/admin/campaigns/scene/{scene}/change/", PREPARERS, when="scene_binned", _restore=""),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/restore/", HOST, when="account_binned"),
    post("/admin/campaigns/campaign/bin/items/{bin_item}/purge/", HOST, when="account_binned"),
    get("/admin/campaigns/campaign/access/", STAFF),
    post("/admin/campaigns/campaign/access/", STAFF, renew="", leads_to="/admin/"),
    get("/admin/campaigns/campaign/{campaign}/access/", PREPARERS),
    post("/admin/campaigns/campaign/{campaign}/access/", PREPARERS, renew=""),
    get("/rooms/{binned}/log.json", NOBODY, when="binned"),
    act("binned", "say", NOBODY, when="binned", text="Hello"),
    *prepared("agent", "{agent}", "copy", {"name": "New", "power": 4, "speed": 3, "charm": 2, "dbk": 1}),
    *prepared("bear", "{bear}", "copy", {"name": "New", "kind": "{kind}"}),
    *prepared("kind", "{kind}", "copy", {"name": "New", "power": 1, "speed": 1}, doomed="{spare_kind}"),
    *prepared("stock", "{stock}", "copy", {"name": "New"}),
    *prepared("mission", "{spare_mission}", "copy", {"title": "New"}),
    post("/admin/campaigns/campaign/{campaign}/add_adventure/", PREPARERS, adventure="bar"),
    *prepared("plannedtest", "{test}", "copy move", {"reason": "New", "stat": "charm", "scene": "{scene}"}),
    *prepared("scene", "{scene}", "copy move archive unarchive", {"title": "New"}),
    *prepared("encounter", "{encounter}", "copy move", {"title": "New", "bears": "{bear}"}),
    *prepared("handout", "{handout}", "copy move", {"title": "New", "text": "Read me"}),
    *prepared("npc", "{npc}", "copy move", {"name": "New"}),
    *prepared("counter", "{counter}", "copy move", {"title": "New"}),
    *prepared("effect", "{effect}", "copy move", {"occasion": "cue:", "cue": "Now", "what": "win"}),
    *hosts_own("/admin/dojo/species", "{species}", {"name": "Toad"}),
    *hosts_own("/admin/dojo/weapon", "{weapon}", {"name": "Broom"}),
    get("/admin/play_now/switch/", HOST),
    post("/admin/play_now/switch/", HOST, switch="off"),
    get("/admin/dojo_crowd/house/", HOST),
    post("/admin/dojo_crowd/house/", HOST, door="close"),
    post("/admin/dojo_crowd/house/", HOST, when="muted", lift="{sanction}"),
    *admin_pages(PEOPLE, "{person}", HOST, HOST, {"is_gm": ""}),
    get(f"{PEOPLE}/add/", NOBODY),
    get(f"{PEOPLE}/{{person}}/delete/", NOBODY),
    get(f"{PEOPLE}/{{person}}/remove/", HOST),
    post(f"{PEOPLE}/{{person}}/remove/", HOST, sure="on"),
    get("/admin/status/", HOST),
    get("/admin/backups/", HOST),
    post("/admin/backups/", HOST, stores=False),
    post(f"{PEOPLE}/invite/", HOST),
    post(f"{PEOPLE}/door/", HOST, open=""),
    post(f"{PEOPLE}/links/{{link}}/withdraw/", HOST),
    post(f"{PEOPLE}/{{person}}/reset/", HOST),
]


def stewarding(room):
    stewards = HOST | PLAYER if room == "tournament" else HOST  # the player is its organiser
    return [
        get(f"/dojo/order/{{{room}}}/", stewards),
        act(room, "remove-line", stewards, line=f"{{{room}_line}}"),
        act(room, "mute", stewards, who="{culprit}"),
        act(room, "ban", HOST, who="{culprit}"),
        act(room, "lift-sanction", HOST, when="muted", sanction="{sanction}"),
        act(room, "slow-mode", stewards, seconds=5),
    ]


COMMON_ROOMS = ("hall", "lakeside", "tv", "tournament")
THE_DOJO = [
    get("/dojo/", EVERYONE),
    get("/dojo/", MEMBERS | HOST, when="dojo_closed"),
    post("/dojo/", EVERYONE, name="Nadia", species="cat", next="/dojo/tv/", leads_to="/dojo/"),
    post("/dojo/", MEMBERS | HOST, when="dojo_closed", name="Nadia", species="cat", leads_to="/dojo/"),
    get("/rooms/{hall}/log/?before=999", MEMBERS | HOST, when="dojo_closed"),
    get("/dojo/challenges/", EVERYONE),
    get("/dojo/odds/{member}/", MEMBERS),
    get("/dojo/me/", MEMBERS),
    get("/dojo/lakeside/", EVERYONE),
    get("/dojo/tv/", EVERYONE),
    get("/dojo/fighters/{member}/", EVERYONE),
    get("/dojo/tournaments/{tournament}/", EVERYONE),
    get("/dojo/previews/cat/rabbit.png", EVERYONE),
    get("/dojo/duels/{duel}/", EVERYONE),
    get("/dojo/duels/{duel}/replay/", EVERYONE),
    get("/dojo/duels/{duel}/replay/0/", EVERYONE),
    get("/dojo/duels/{duel}/transcript.txt", EVERYONE),
    get("/dojo/duels/{duel}/dice.json", EVERYONE),
    get("/dojo/duels/{duel}/dice.json", NOBODY, when="fighting"),
    get("/dojo/overlay/{duel}/", EVERYONE),
    get("/dojo/overlay/{tournament}/", EVERYONE),
    get("/dojo/series/{duel}/", EVERYONE, leads_to="/dojo/duels/"),
    get("/dojo/embed/{duel}/", EVERYONE),
    get("/dojo/embed/{table}/", NOBODY),
    act("hall", "bow-out", MEMBERS - OTHER_PLAYER),  # who has entered the cup
    act(
        "hall",
        "change-fighter",
        MEMBERS - OTHER_PLAYER,
        name="Nadia",
        species="cat",
        colour="jade",
        entering_line="Hello",
        winning_line="Hooray",
        losing_line="Ouch",
    ),
    act("hall", "take-weapon", MEMBERS, weapon="{weapon_name}"),
    act("hall", "roll-sharpness", MEMBERS, when="next_day"),
    act("hall", "challenge", MEMBERS),
    act("hall", "accept", GM, when="challenged", challenge="{challenge}"),
    act("hall", "decline", GM, when="challenged", challenge="{challenge}"),
    act("hall", "withdraw", PLAYER, when="challenged", challenge="{challenge}"),
    act("hall", "hold-tournament", MEMBERS - PLAYER, name="The Plate"),
    act("lakeside", "challenge", NOBODY),  # no fighting there, by the dojo's rules
    act("lakeside", "accept", NOBODY),
    act("duel", "roll", PLAYER, when="fighting", prompt="{duel_prompt}", move="attack"),
    act("duel", "standing-orders", FIGHTERS, when="fighting", defence="parry"),
    act("duel", "stir", FIGHTERS, when="fighting", commitment="{commitment}", randomness="5" * 64),
    act("duel", "yield", FIGHTERS, when="fighting"),
    act("duel", "concede", FIGHTERS, when="in_a_series"),
    act("duel", "rematch", FIGHTERS),
    act("duel", "decline-rematch", FIGHTERS),
    act("duel", "offer-to-instruct", MEMBERS - FIGHTERS | HOST, when="fighting"),
    act("duel", "welcome-instructor", FIGHTERS, when="offered", instructor="{instructor}"),
    act("duel", "turn-down-instructor", FIGHTERS, when="offered", instructor="{instructor}"),
    act("duel", "instruct", OTHER_GM, when="instructed", order="pause"),
    act("duel", "step-down", OTHER_GM, when="instructed"),
    act("duel", "say", FIGHTERS | OTHER_GM, when="instructed", text="Hello"),
    act("duel", "mute", OTHER_GM | HOST, when="instructed", who="{culprit}"),
    act("duel", "ban", HOST, when="instructed", who="{culprit}"),
    act("duel", "remark", MEMBERS - FIGHTERS | HOST, text="Hello"),
    act("duel", "call-winner", MEMBERS - FIGHTERS | HOST, when="fighting", duel="{duel}", side=0),
    act("tv", "remark", MEMBERS | HOST, text="Hello"),
    act("tv", "say", NOBODY, text="Hello"),  # it has stands, and no log
    act("tv", "call-winner", MEMBERS - FIGHTERS | HOST, when="on_tv", duel="{duel}", side=0),
    act("tournament", "enter", MEMBERS - OTHER_PLAYER),
    act("tournament", "withdraw", OTHER_PLAYER),
    act("tournament", "add-bot", PLAYER | HOST, fighter="{bot}"),
    act("tournament", "fill-with-bots", PLAYER | HOST, places=8),
    act("tournament", "strike-off", PLAYER | HOST, fighter="{member}"),
    act("tournament", "start", PLAYER | HOST),
    act("tournament", "cancel", PLAYER | HOST),
    act("tournament", "set-start-time", PLAYER | HOST, at=""),
    act("tournament", "set-length", PLAYER | HOST, minutes=10),
    act("tournament", "one-at-a-time", PLAYER | HOST, on=""),
    act("tournament", "take-a-break", PLAYER | HOST, when="cup_under_way", on="on"),
    act("tournament", "start-next", PLAYER | HOST, when="cup_under_way"),
    act("tournament", "put-on-air", PLAYER | HOST, when="cup_under_way", choice="standings"),
    act("tournament", "call-time", PLAYER | HOST, when="king_of_the_mat"),
    act("tournament", "enter", MEMBERS - OTHER_PLAYER, when="king_of_the_mat"),
    act("tournament", "fight-on", OTHER_PLAYER, when="knocked_out"),
    act("tournament", "rename", HOST, name="The Plate"),
    act("tournament", "pick-champion", MEMBERS | HOST, entrant="{entrant}"),
    act(
        "tournament",
        "call-winner",
        (MEMBERS - OTHER_PLAYER) | HOST,
        when="cup_under_way",
        duel="{on_air}",
        side=0,
    ),
    act("tournament", "remark", MEMBERS | HOST, text="Hello"),
    act("tournament", "say", NOBODY, text="Hello"),  # its chat is the stands
    act("summons", "say", NOBODY, text="Hello"),
    act("hall", "say", MEMBERS - OTHER_PLAYER | HOST, when="muted", text="Hello"),
    *(act(room, "say", MEMBERS | HOST, text="Hello") for room in ("hall", "lakeside")),
    *(row for room in (*COMMON_ROOMS, "duel") for row in stewarding(room)),
]


def twins_in_the_api(rows):
    """A promised action is open to the same roles with a token as with a cookie."""
    for row in rows:
        found = re.fullmatch(r"/rooms/\{(\w+)\}/do/(.+)/", row.address)
        if found and found[2] in PROMISED.get(found[1], ()):
            promised = PROMISED[found[1]][found[2]][0].split()
            fields = {name: value for name, value in row.fields.items() if name in promised}
            if found[2] == "call-test":
                fields["who"] = [fields["who"]]
            yield api_act(*found.groups(), row.roles, when=row.when, **fields)


HOLDERS = MEMBERS | HOST  # of a token: a stranger and an onlooker can have none
THE_API = [
    get("/tokens/", EVERYONE),
    post("/tokens/", HOLDERS, holder="account", name="Another"),
    post("/tokens/", PLAYER, holder="seat-{seat_key}", name="Another"),
    post("/tokens/{gms_token}/revoke/", GM),
    post("/tokens/{seats_token}/revoke/", PLAYER),
    get("/api/v1/", EVERYONE, leads_to="/api/v1/docs"),
    get("/api/v1/docs", EVERYONE),
    get("/api/v1/openapi.json", EVERYONE),
    *(api_get(at, HOLDERS, bearer=bearer) for at in ("me", "campaigns") for bearer in ("account", "seat")),
    api_get("campaigns/{table}", SEATED),
    api_get("campaigns/{table}", GM, bearer="account"),
    api_get("campaigns/{table}/sheets", SEATED),
    api_get("campaigns/{table}/map", SEATED),
    api_act("table", "move-token", SEATED, token="{token}", x=5.5, y=5.5),
    api_act("table", "move-token", GM, token="{prop_key}", x=5.5, y=5.5),
    api_act("table", "size-token", GM, token="{prop_key}", size=2),
    api_get("campaigns/{binned}", NOBODY, when="binned", bearer="seat"),
    api_get("rooms/{table}/log?after=0", SEATED),
    api_get("rooms/{table}/choices", SEATED, when="agents_turn"),
    api_get("rooms/{table}/choices", SEATED, when="objective_kept_back"),
    api_get("rooms/{table}/choices?by={agent_key}", SEATED, when="agents_turn"),
    api_get("rooms/{table}/choices?by={lurker}", GM),
    api_get("rooms/{map}/log", NOBODY),
    *(
        row
        for at in (
            "hall",
            "duels?limit=5&live=false&before=",
            "duels/{duel}",
            "rooms/{duel}/log",
            "rooms/{hall}/choices",
        )
        for row in (api_get(at, HOLDERS), api_get(at, HOLDERS - GUESTS, when="dojo_closed", bearer="seat"))
    ),
    api_act("hall", "challenge", MEMBERS - GUESTS, bearer="seat"),
    *twins_in_the_api(THE_TABLE + THE_DOJO),
]

ROWS = [*THE_HOUSE, *THE_LINKS, *THE_TABLE, *THE_MAP, *PREPARING, *THE_ADMIN, *THE_DOJO, *THE_API]

# The kind of room, the moment, and who is sent its frames.
SOCKETS = [
    ("table", "calm", AT_THE_TABLE),
    ("map", "calm", PREPARERS),
    ("binned", "binned", NOBODY),
    ("map", "binned", NOBODY),
    ("summons", "fighting", MEMBERS),
    *((room, "calm", EVERYONE) for room in (*COMMON_ROOMS, "duel")),
    *((room, "dojo_closed", MEMBERS | HOST) for room in (*COMMON_ROOMS, "duel")),
]

# The same for the API's socket, and which token a player sends.
API_SOCKETS = [
    ("table", "calm", SEATED, "seat"),
    ("table", "calm", GM, "account"),
    ("binned", "binned", NOBODY, "seat"),
    ("map", "calm", NOBODY, "account"),
    *((room, "fighting", HOLDERS, "account") for room in ("hall", "duel")),
    *((room, "dojo_closed", HOLDERS - GUESTS, "seat") for room in ("hall", "duel")),
]

# What a page sends down its socket: the kind of room, the message, and from whom it is heeded.
EPHEMERAL = [
    ("table", {"name": "ping"}, SEATED),
    ("table", {"name": "drag", "token": "{token}"}, SEATED),
    ("table", {"name": "ruler", "from_x": 1, "from_y": 1, "page": 1}, SEATED),
    ("map", {"name": "ruler", "from_x": 1, "from_y": 1, "page": 1}, PREPARERS),
    ("map", {"name": "ping"}, PREPARERS),
    ("map", {"name": "drag", "token": "{token}"}, PREPARERS),
    ("duel", {"name": "cheer", "duel": "{duel}", "side": 0}, EVERYONE - FIGHTERS),
    ("tournament", {"name": "cheer", "duel": "{on_air}", "side": 0}, EVERYONE - OTHER_PLAYER),
    ("tv", {"name": "cheer", "duel": "{duel}", "side": 0}, EVERYONE - FIGHTERS),
]
