"""A scene with one of everything that an effect can name."""

from types import SimpleNamespace

from vtt.campaigns.models import Kind, Npc


def night_train(campaign, typed=str):
    basic, kingpin = (Kind.objects.get(campaign=None, name=name) for name in ("basic", "kingpin"))
    scene, after = (
        campaign.scenes.create(title=typed(title), backdrop="bar")
        for title in ("The night train", "The platform")
    )
    boss = campaign.cast.create(
        name=typed("Don Medvedo"), kind=kingpin, false_name=typed("The waiter"), side="neither"
    )
    guard = Npc.objects.create(campaign=campaign, name=typed("The guard"), portrait="agents/10")
    fight = campaign.encounters.create(
        title=typed("The dining car"), scene=scene, objective=typed("Stop the train")
    )
    fight.bears.add(boss)
    diners = fight.foes.create(kind=basic, count=2, names=typed("Soup, Fish"))
    cooks = fight.foes.create(kind=basic, names=typed("Cook"), late=True)
    bluff = scene.tests.create(
        reason=typed("Bluff the guard"),
        stat="charm",
        success=typed("He *salutes*."),
        failure=typed("He frowns."),
    )
    brake = scene.tests.create(reason=typed("Pull the brake"), stat="power", during=fight)
    suspicion = campaign.counters.create(title=typed("Suspicion"), size=2, secret=True, scene=scene)
    lever = campaign.counters.create(title=typed("The brake"), size=2, scene=scene)
    ticket = campaign.handouts.create(title=typed("A ticket"), text=typed("One way."), scene=scene)

    def when(when, what, target="", **more):
        more |= {name: typed(more[name]) for name in more.keys() & {"words", "cue", "only_if"}}
        campaign.effects.create(when=when, what=what, target=getattr(target, "key", target), **more)

    when("opens", "arrive", guard, scene=scene)
    when("opens", "arrive", boss, scene=scene)
    when("success", "modifier", "roller", test=bluff, amount=1, lasts="attack", words="A salute")
    when("success", "flee", diners.parts[1], test=bluff, words="Fish is off")
    when("failure", "count", suspicion, test=bluff, amount=1)
    when("failure", "lose_item", "roller", test=bluff)
    when("full", "ambush", fight, counter=suspicion, secret=True)
    when("choice", "remember", scene=scene, cue="Go by the roof", words="On the roof")
    when("choice", "gain_item", "agents", scene=scene, cue="Go by the corridor", words="napkin")
    when("cue", "handout", ticket, scene=scene, cue="Tickets, please")
    when("cue", "scene", after, scene=scene, cue="They jump")
    when("round", "arrive", cooks.path, encounter=fight, round=2)
    when("round", "damage", "agents", encounter=fight, round=3, words="The tunnel", only_if="On the roof")
    when("half", "unmask", boss, encounter=fight, foe=boss.key)
    when("success", "count", lever, test=brake, amount=1)
    when("full", "win", counter=lever)
    when("won", "tell", encounter=fight, words="The train stops.")
    when("won", "unmask", boss, encounter=fight)
    when("opens", "get_up", "agents", scene=after)
    return SimpleNamespace(**locals())
