"""One of everything, and seven people to try it on. `dump.py` stores it for a server."""

from io import BytesIO

from django.conf import settings
from django.test import Client
from PIL import Image

from rules.bears.choices import prompt_id
from tests.discord.stand_in import ADDRESS
from tests.dojo.cast import duel_in, furnish
from tests.loaded_dice import Cup
from tests.maps.rooms import add_map
from tests.party import Party, signed_in
from tests.security.roles import GMS_SECRET, MEMBERS, PASSWORD, PLAYERS_SECRET, TABLES_SECRET
from tests.table.night_train import night_train
from tests.wire import done
from vtt.accounts.links import invite_gm, offer_new_password
from vtt.accounts.models import Door, Person
from vtt.api.models import Token
from vtt.api.tokens import issue
from vtt.campaigns import bin, pictures, signals
from vtt.campaigns.models import BinItem, Campaign, Kind, Npc
from vtt.discord.models import Webhook
from vtt.dojo.crowd.models import House, Remark, Sanction
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.models import LINE_LENGTH, LINES, Bout, Challenge, Instructor, Member, Species, Weapon
from vtt.dojo.tournaments.models import Entrant, Tournament
from vtt.figures.wardrobe import look_of
from vtt.maps.importer.pictures import take_picture
from vtt.rooms.models import Room
from vtt.rooms.viewers import viewer_id
from vtt.table.auto_gm.offers import Evening
from vtt.table.recruits import FREE
from vtt.table.snapshot import load_snapshot
from vtt.table.state import effect_id
from vtt.table.table import Table
from vtt.table.undo.steps import latest_step
from vtt.uploads import store


class World:
    """`clients` has a browser for each role, and `names` the values for the matrix's placeholders.

    Everything that somebody types goes through `typed`. Each public method moves on from the calm to one
    moment that some request needs.
    """

    def __init__(self, typed=str):
        furnish()
        self.typed, self.dice, self._names = typed, Cup(settings.DATA_DIR), {}
        self.party, other = Party(), Party("Gleb")
        self.clients = {
            "stranger": Client(),
            "onlooker": self.party.onlooker,
            "player": self.party.olga,
            "other player": other.olga,
            "GM": self.party.gm,
            "other GM": other.gm,
            "host": signed_in("Hostess", is_host=True, is_gm=True),
        }
        self._open_accounts()
        self._prepare_the_campaign()
        self._lay_the_table()
        self._keep_secrets()
        self._fill_the_dojo()
        self._hand_out_tokens(other)

    @property
    def names(self):
        if not Campaign.objects.filter(room=self.party.room).exists():
            return self._names
        table, olga = Table(self.party.room), self._names["agent_key"]
        return self._names | {
            "prompt": prompt_id(table.game, olga),
            "encounters": table.game.encounters,
            "last_step": latest_step(table.campaign).key,
            "turn": table.state.turn_id,
            "last_roll": table.state.last_roll and table.state.last_roll.id,
        }

    def _name(self, **names):
        self._names = self._names | names

    def _open_accounts(self):
        for role in ("GM", "other GM", "host"):
            client = self.clients[role]
            client.person.set_password(PASSWORD)
            client.person.save()
            client.force_login(client.person)
        welcome, forgetful = invite_gm(), Person.objects.create(username=self.typed("Fyodor"), is_gm=True)
        self._name(welcome=welcome.token, link=welcome.pk, person=forgetful.pk)
        self._name(new_password=offer_new_password(forgetful).token)
        self._name(upload=store.begin(self.party.gm.person, 4).key)

    def _prepare_the_campaign(self):
        campaign, secret = self.party.campaign, self.typed(GMS_SECRET)
        Campaign.objects.filter(pk=campaign.pk).update(name=self.typed(TABLES_SECRET), notes=secret)
        campaign.gms.add(self._names["person"])
        Webhook.objects.create(
            campaign=campaign,
            address=ADDRESS,
            set_by_id=self._names["person"],
            language="en",
            read_up_to=0,
            test_due=False,
        )
        self.at = add_map(campaign.scenes.create(title=self.typed("Two rooms"), notes=secret), "off")
        self.at.picture = take_picture(_webp(1280, 640)).name
        self.at.save()
        scene = campaign.scenes.create(title=secret)
        kind = campaign.kinds.create(name=secret, power=1, speed=1)
        bear = campaign.cast.create(name=secret, kind=kind)
        encounter = campaign.encounters.create(title=secret, scene=scene)
        encounter.foes.create(kind=kind)
        stock = campaign.stock.create(name=secret)
        test = scene.tests.create(reason=secret, stat="charm")
        picture = pictures.keep(_webp(40, 30))
        campaign.scenes.update(picture=picture)
        shown = campaign.handouts.create(title=self.typed("A photograph"), picture=picture, shown=True)
        unshown = campaign.handouts.create(title=secret, picture=picture)
        prop = self.at.tokens.create(name=self.typed("Crate"), art="crate", x=2.5, y=2.5, picture=picture)
        hidden = self.at.tokens.create(name=secret, art="crate", x=3.5, y=2.5, picture=picture, hidden=True)
        rows = {"scene": scene, "bear": bear, "encounter": encounter, "stock": stock, "test": test}
        rows |= {"handout": unshown, "shown": shown, "prop": prop, "hidden_prop": hidden}
        rows["npc"] = Npc.objects.create(campaign=campaign, name=secret)
        rows["counter"] = campaign.counters.create(title=secret, scene=scene, secret=True)
        rows["effect"] = campaign.effects.create(
            when="cue", scene=scene, cue=secret, what="tell", words=secret
        )
        rows["mission"] = campaign.missions.get()
        rows["spare_mission"] = campaign.missions.create(title=secret, briefing=secret)
        rows["open_scene"] = self.at.scene
        rows["agent"] = campaign.cast.get(name="Olga")
        self._name(**{name: row.pk for name, row in rows.items()})
        self._name(**{f"{name}_key": row.key for name, row in rows.items()})
        self._name(campaign=campaign.pk, invitation=campaign.invitation, onlookers=campaign.onlookers)
        self._name(
            kind=kind.pk, spare_kind=campaign.kinds.create(name=self.typed("Spare"), power=1, speed=1).pk
        )
        self._name(picture=picture, tiles=self.at.picture, map=self.at.key, table=self.party.room.key)

    def _lay_the_table(self):
        party, typed = self.party, self.typed
        party.do(party.gm, "open-scene", scene=self.at.scene.key)
        party.join(typed("Vera"), take="random")
        party.add("basic", typed("Bruno")[:70])
        party.add("basic", GMS_SECRET, hidden="on")
        party.do(party.gm, "correct", who="Ivan", charm=1)
        party.do(party.gm, "give", who="Olga", item=typed("Samovar"))
        party.do(party.gm, "roll-dice", text="1d6", name=typed(GMS_SECRET), secret="on")
        self._name(secret_roll=party.room.entries.latest("number").number)
        party.do(party.olga, "save-notes", text=typed(PLAYERS_SECRET))
        party.do(party.olga, "say", text=typed(TABLES_SECRET))
        party.do(party.olga, "save-roll", text="2d6", name=typed("Lucky"))
        party.do(party.gm, "call-test", who=["Olga"], stat="charm", reason=typed("Bluff"))
        seat, game = party.campaign.seats.get(name="Olga"), party.game
        bears = [one for one in game.cast if one.kind]
        self._name(seat=seat.token, seat_key=seat.key, ivan=party["Ivan"].id, call=game.calls[0].id)
        photo, lurkers_photo = pictures.keep(_webp(30, 30)), pictures.keep(_webp(20, 20))
        party.campaign.cast.filter(kind=None).update(photo=photo)
        party.campaign.cast.filter(key=bears[-1].id).update(photo=lurkers_photo)
        self._name(photo=photo, lurkers_photo=lurkers_photo)
        self._name(foe=bears[0].id, lurker=bears[-1].id, token=self.at.tokens.get(character__name="Olga").key)

    def _keep_secrets(self):
        """A counter, a fact, a waiting effect, an objective, a disguise, and handouts for one player each."""
        party, campaign, secret = self.party, self.party.campaign, self.typed(GMS_SECRET)
        counter = campaign.counters.create(title=secret, secret=True)
        party.do(party.gm, "count", counter=counter.key, by=1)
        party.do(party.gm, "remember", fact=secret[:70])
        fight = campaign.encounters.get(key=self._names["encounter_key"])
        campaign.effects.create(
            when="cue", cue="12", what="lose_turn", target=fight.key, words=secret, secret=True
        )
        party.do(party.gm, "cue", cue="12")
        campaign.encounters.filter(pk=fight.pk).update(objective=secret, objective_hidden=True)
        photo = pictures.keep(_webp(25, 25))
        spy = Npc.objects.create(
            campaign=campaign, name=secret, notes=secret, false_name=self.typed("Porter"), photo=photo
        )
        party.do(party.gm, "bring-on", who=spy.key)
        party.do(party.gm, "give", who=spy.key, item=GMS_SECRET)
        party.do(party.gm, "speak-as", who=spy.key)
        party.do(party.gm, "say", text=self.typed("Tickets, please"))
        party.do(party.gm, "speak-as")
        self._name(spy=spy.key, spys_photo=photo, spys_token=self.at.tokens.get(character=spy.pk).key)
        for name, title in (("Olga", self.typed("A telegram")), ("Ivan", secret)):
            handout = campaign.handouts.create(title=title, text=title, picture=self._names["picture"])
            reader = campaign.seats.get(name=name).viewer_id
            party.do(party.gm, "slip-handout", handout=handout.key, reader=reader)
            self._name(**{f"{name.lower()}s_key": handout.key})

    def _fill_the_dojo(self):
        self.hall = Room.objects.get(key="hall")
        self.members = {}
        for role in sorted(MEMBERS):
            client = self.clients[role]
            species = "rabbit" if role == "player" else "equine"  # so that the player goes first
            client.post("/dojo/", {"name": self.typed(f"The {role}"), "species": species})
            self.dice.load(3)
            done(client, self.hall, "roll-sharpness")
            lines = {name: self.typed("Have at you")[:LINE_LENGTH] for name in LINES}
            done(
                client, self.hall, "change-fighter", name=self.typed(f"The {role}"), species=species, **lines
            )
            self.members[role] = Member.objects.get(person=client.session["_auth_user_id"])
        self.fighting()
        self._do("GM", "duel", "yield")
        self._do("player", "hall", "hold-tournament", name=self.typed("The Cup"))
        bots = Member.objects.filter(person=None).order_by("pk")
        self._name(tournament=Tournament.objects.get().room.key, bot=bots[0].key)
        self._do("other player", "tournament", "enter")
        for bot in bots[1:4]:
            self._do("player", "tournament", "add-bot", fighter=bot.key)
        for kind in ("hall", "lakeside", "duel"):
            self._do("player", kind, "say", text=self.typed("Good evening"))
            self._name(**{f"{kind}_line": f"log-{self._room(kind).entries.latest('number').number}"})
        for kind in ("tv", "tournament"):
            self._do("player", kind, "remark", text=self.typed("Good evening"))
            self._name(**{f"{kind}_line": Remark.objects.latest("pk").key})
        self._name(entrant=Entrant.objects.first().pk)
        culprit, house = self.members["other player"], House.objects.get_or_create(pk=1)[0]
        self._name(member=culprit.key, culprit=viewer_id(culprit.person_id))
        self._name(dojo_pass=house.invitation, camera_pass=house.camera_pass)
        self._name(species=Species.objects.create(name=self.typed("Newt"), speed=0).pk)
        self._name(weapon=Weapon.objects.first().pk, weapon_name=Weapon.objects.first().name)
        self._name(look=look_of("bears/basic").code)
        self._name(hall="hall", lakeside="lakeside", tv="tv", summons="summons")

    def _hand_out_tokens(self, other):
        holders = {f"{role}'s account": member.person for role, member in self.members.items()}
        holders["host's account"] = self.clients["host"].person
        holders["player's seat"] = self.party.campaign.seats.get(name="Olga")
        holders["other player's seat"] = other.campaign.seats.get(name="Olga")
        self._name(revoked=issue(self.party.gm.person, "Revoked"))
        Token.objects.all().delete()
        self._name(**{name: issue(holder, self.typed("My bot")) for name, holder in holders.items()})
        Token.objects.update(last_used="2999-01-01T00:00Z")  # so that using one changes nothing
        self._name(gms_token=self.party.gm.person.api_tokens.get().key)
        self._name(seats_token=holders["player's seat"].api_tokens.get().key)

    def _room(self, kind):
        return Room.objects.get(key=self._names.get(kind, kind))

    def _do(self, role, kind, action, **fields):
        done(self.clients[role], self._room(kind), action, **fields)

    def calm(self):
        """No fight is on. The player and the GM have had a duel, and the player is holding a tournament."""

    def agents_turn(self):
        self.party.do(self.party.gm, "start")

    def objective_kept_back(self):
        encounter = self.party.campaign.encounters.get(key=self._names["encounter_key"])
        encounter.foes.update(kind=Kind.objects.get(name="basic"))  # its own kind is named as a secret
        encounter.objectives.create(scene=self.at.scene, reason=GMS_SECRET, stat="power")
        self.party.do(self.party.gm, "planned-encounter", encounter=encounter.key, prompt=0)

    def after_a_fight(self):
        self.agents_turn()
        self.party.do(self.party.gm, "end")

    def kingpins_turn(self):
        self.party.add("kingpin", "Don")
        self.party.bears_turn()
        don = self.party["Don"].id
        self._name(kingpin=don, kingpins_prompt=prompt_id(self.party.game, don))

    def olga_has_rolled(self):
        self.dice.load(6)
        self.party.do(self.party.olga, "test", by="Olga", claim="charm")

    def olga_must_dodge(self):
        self.party.bears_turn()
        self.dice.load(1)
        self.party.do(self.party.gm, "attack", by=self._names["foe"], claim="power", target="Olga")

    def olga_is_hit(self):
        self.olga_must_dodge()
        self.dice.load(6)
        self.party.do(self.party.olga, "dodge", by="Olga", claim="speed")

    def olga_is_out(self):
        self.party.do(self.party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)

    def olga_is_floored(self):
        Campaign.objects.update(heckling=True)
        self.olga_is_out()
        self.agents_turn()

    def ivan_has_dropped_his_pistol(self):
        self.party.do(self.party.gm, "drop", by="Ivan", item="pistol")

    def olga_asks_to_search(self):
        Campaign.objects.update(searches_wait=True)
        self.party.do(self.party.olga, "search", by="Olga", claim="power", item=self.typed("Rope"))

    def on_the_train(self):
        party = self.party
        self.train = train = night_train(party.campaign, lambda words: self.typed(words)[:70])
        party.do(party.gm, "open-scene", scene=train.scene.key)
        party.do(party.gm, "effect", who="Ivan", what="mark", words=self.typed("damp")[:30])
        party.do(party.gm, "count", counter=train.suspicion.key, by=2)
        self._name(
            lever=train.lever.key, bluff=train.bluff.key, waiting=effect_id(party.game.story.waiting[0])
        )

    def refereed(self):
        self.on_the_train()
        party = self.party
        party.do(party.gm, "call-off", call=party.game.calls[0].id)
        party.do(party.gm, "bring-on", who=(companion := party.campaign.cast.filter(FREE).first().key))
        party.do(party.gm, "who-runs", referee="on")
        self._name(companion=companion, moment=Evening(load_snapshot(Table(party.room))).moment)

    def without_a_gm(self):
        party = self.party
        party.do(party.gm, "call-off", call=party.game.calls[0].id)
        party.do(
            party.gm, "open-scene", scene=party.campaign.scenes.create(title=self.typed("The end")[:70]).key
        )
        party.do(party.gm, "who-runs", referee="on")
        party.campaign.gms.clear()
        self._name(latecomer=party.campaign.seats.create(name="Pest").key)

    def strangers_game(self):
        """The other player has started it, and the other GM has joined."""
        table = self.clients["other player"].post("/play/bar/", {"name": "Nadia", "once": "hers"}).url
        campaign = Campaign.objects.get(room__key=table.split("/")[2])
        self.clients["other GM"].post(f"/join/{campaign.invitation}/", {"name": "Gleb", "once": "his"})
        self._name(strangers_table=campaign.room.key)

    def in_the_dining_car(self):
        self.on_the_train()
        self.party.campaign.encounters.update(objective_hidden=True)
        self.party.do(self.party.gm, "planned-encounter", encounter=self.train.fight.key, prompt=0)

    def archived(self):
        Campaign.objects.filter(pk=self.party.campaign.pk).update(archived=True)

    def binned(self):
        bin.put_in(self.party.campaign)
        self._name(binned=self.party.room.key, bin_item=BinItem.objects.get().pk)

    def scene_binned(self):
        bin.put_in_part(self.party.campaign.scenes.get(pk=self._names["scene"]), self.party.campaign)
        self._name(bin_item=BinItem.objects.get().pk)

    def account_binned(self):
        signals.suspend(Person.objects.get(pk=self._names["person"]))
        self._name(bin_item=BinItem.objects.get().pk)

    def link_issued(self):
        self.party.do(self.party.gm, "reissue-link", seat=self._names["seat_key"])
        self._name(issued=self.party.campaign.seats.get(name="Olga").issued)

    def invitation_on_tv(self):
        self.party.do(self.party.gm, "show-invitation", shown="on")

    def sign_up_open(self):
        Door.set_open(True)

    def dojo_closed(self):
        House.objects.update(invitation_only=True)

    def next_day(self):
        Member.objects.update(sharpness_day="2001-01-01")

    def challenged(self):
        self._do("player", "hall", "challenge", opponent=self.members["GM"].key)
        self._name(challenge=Challenge.objects.get().key)

    def cup_under_way(self):
        """The other player is on the mat and on air, and two bots are to meet next."""
        self.dice.load(1, 1, 1, 1)
        self._do("player", "tournament", "start")
        self._do("player", "tournament", "start-next")
        self._name(on_air=Tournament.objects.get().showing.room.key)

    def knocked_out(self):
        self.cup_under_way()
        self._do("player", "tournament", "take-a-break", on="on")
        self._do("other player", "on_air", "yield")
        self._do("player", "tournament", "put-on-air")

    def king_of_the_mat(self):
        Tournament.objects.update(format="king")
        self._do("player", "tournament", "start")

    def summoned(self):
        """The player's duel with the GM waits for both."""
        self.challenged()
        self._do("GM", "hall", "accept", challenge=self._names["challenge"])
        self._name(awaited=Bout.objects.latest("pk").room.key)

    def in_a_series(self):
        self.fighting(best_of=3)

    def fighting(self, **terms):
        """The player is about to attack the GM."""
        self._do("player", "hall", "challenge", **terms)
        self._do("GM", "hall", "accept", challenge=Challenge.objects.get().key)
        mat = Bout.objects.latest("pk").room
        for role in ("player", "GM"):
            self.clients[role].get(f"/dojo/duels/{mat.key}/")
        self._name(
            duel=mat.key, duel_prompt=duel_in(mat).prompt, commitment=Bout.objects.get(room=mat).commitment
        )

    def on_tv(self):
        self.fighting()
        Tv.watched(self._room("tv"))

    def in_full_swing(self):
        self.agents_turn()
        self.on_tv()
        self.cup_under_way()

    def offered(self):
        self.fighting()
        self._do("other GM", "duel", "offer-to-instruct")
        self._name(instructor=Instructor.objects.get().key)

    def instructed(self):
        """The other GM is the duel's instructor."""
        self.offered()
        for role in ("player", "GM"):
            self._do(role, "duel", "welcome-instructor", instructor=self._names["instructor"])

    def muted(self):
        self._do("host", "hall", "mute", who=self._names["culprit"])
        self._name(sanction=Sanction.objects.get().key)


def _webp(*size):
    file = BytesIO()
    Image.new("RGB", size, "green").save(file, "WEBP")
    return file.getvalue()
