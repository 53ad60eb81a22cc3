"""Who tries each request. Galina's campaign is the one in question, and Gleb runs another."""

STRANGER = {"stranger"}  # has no cookie
ONLOOKER = {"onlooker"}  # came by Galina's onlookers' link
PLAYER = {"player"}  # plays Olga at her table
OTHER_PLAYER = {"other player"}  # plays at Gleb's
GM = {"GM"}
OTHER_GM = {"other GM"}
HOST = {"host"}

NOBODY = set()
SEATED = PLAYER | GM
AT_THE_TABLE = ONLOOKER | SEATED
PREPARERS = GM | HOST
STAFF = GM | OTHER_GM | HOST
GUESTS = PLAYER | OTHER_PLAYER  # bowed in at the dojo, and have no password
MEMBERS = GUESTS | GM | OTHER_GM  # bowed in at the dojo
FIGHTERS = PLAYER | GM
EVERYONE = STRANGER | ONLOOKER | MEMBERS | HOST

PASSWORD = "honey and vodka"

# Written all over the world. No random token has a space in it.
TABLES_SECRET = "table secret"
GMS_SECRET = "gm secret"
PLAYERS_SECRET = "player secret"
KEEPERS = {
    TABLES_SECRET: AT_THE_TABLE | HOST,
    GMS_SECRET: PREPARERS,
    PLAYERS_SECRET: PLAYER,
    "{invitation}": PREPARERS,
    "{onlookers}": PREPARERS,
    "{seat}": PLAYER,
    "{welcome}": HOST,
    "{new_password}": HOST,
    "{dojo_pass}": HOST,
    "{camera_pass}": HOST,
}
