"""The narrator's lines, by occasion. One with a colon adds lines for a sort of character, weapon or wound.

`name` is whoever acts, and `other` their target. A goon is a foe of the GM's own kind, and perhaps no bear.
A hit can still be dodged, so its line must not say that it hurt.
"""

from django.utils.translation import gettext_noop as _

NARRATION: dict[str, tuple[str, ...]] = {
    "hit": (
        _("%(name)s attacks, in accordance with the five-year plan. %(other)s is the plan."),
        _("%(name)s is on target. %(other)s has one second to lodge an objection."),
        _("A delivery from %(name)s. %(other)s is asked to sign for it."),
        _("%(name)s aims true. %(other)s reaches the front of a queue at last."),
    ),
    "hit:at_bear": (
        _("%(name)s aims at the largest part of the bear. It is hard to miss."),
        _("%(name)s attacks. %(other)s sees two attacks coming, and must pick one to dodge."),
        _("%(name)s interrupts %(other)s in the middle of a toast."),
    ),
    "hit:at_goon": (
        _("%(name)s attacks. %(other)s has a cousin who will hear of this."),
        _("%(name)s attacks. %(other)s was told that this was an office job."),
    ),
    "hit:gun": (
        _("%(name)s fires. The bullet has a permit, and %(other)s has none."),
        _("%(name)s fires a warning shot, directly at %(other)s."),
        _("%(name)s fires straight. The factory will want to know how."),
        _("%(name)s spends the whole department’s bullet for March."),
        _("%(name)s sends %(other)s a short official notice, at 300 metres a second."),
        _("Bang. %(name)s will be filling in forms about that until spring."),
        _("%(name)s shuts one eye, then both. It works."),
    ),
    "hit:blade": (
        _("%(name)s proposes cuts. %(other)s is the department concerned."),
        _("%(name)s comes to the point. The point comes to %(other)s."),
        _("%(name)s offers %(other)s a shave, without an appointment."),
        _("%(name)s swings the %(item)s, as in the better sort of mural."),
    ),
    "hit:club": (
        _("%(name)s finds a use for the %(item)s that voids the warranty."),
        _("%(name)s raises the %(item)s. %(other)s is about to be stamped."),
        _("%(name)s makes a blunt remark. %(other)s is expected to take it on board."),
        _("%(name)s opens the debate with the %(item)s."),
    ),
    "hit:bottle": (
        _("%(name)s proposes a toast. %(other)s is to receive the whole bottle."),
        _("%(name)s launches %(other)s like a ship."),
        _("%(name)s gives up the deposit on the bottle. This is serious."),
    ),
    "hit:heavy": (
        _("%(name)s brings heavy industry to bear on %(other)s."),
        _("A shadow falls on %(other)s. It belongs to the %(item)s."),
        _("%(name)s lifts with the back, against all advice, and swings."),
    ),
    "hit:thrown": (
        _("%(name)s sends the %(item)s by air mail. %(other)s is at home."),
        _("%(name)s throws. It whistles the anthem on the way."),
        _("%(name)s shares the %(item)s with the people, starting with %(other)s."),
    ),
    "hit:fists": (
        _("%(name)s resorts to manual labour."),
        _("%(name)s submits five knuckles for approval. %(other)s is the committee."),
        _("%(name)s extends the hand of friendship, closed."),
    ),
    "hit:maul": (
        _("%(name)s wants a hug. %(other)s has not been consulted."),
        _("%(name)s falls over in the direction of %(other)s. It counts."),
        _("%(name)s sees three of %(other)s, and swipes at the middle one."),
        _("“Do you respect me?” asks %(name)s, and does not wait for the answer."),
        _("%(name)s mistakes %(other)s for a beehive."),
        _("%(name)s breathes on %(other)s, and follows it up with a paw."),
        _("%(name)s has run out of vodka, and holds %(other)s responsible."),
        _("Half a tonne of %(name)s arrives without an appointment."),
    ),
    "miss": (
        _("%(name)s misses. The report will call it a manoeuvre."),
        _("%(name)s misses, and overfulfils the quota for damage to walls."),
        _("%(name)s attacks. %(other)s is away from the desk."),
        _("%(name)s misses. A committee is formed to find out who moved the room."),
    ),
    "miss:at_bear": (
        _("%(name)s misses a bear. A whole bear."),
        _("%(name)s allows for the wind, but not for the swaying."),
        _("%(other)s stoops for a dropped pickle, and never learns of the attack."),
    ),
    "miss:at_goon": (
        _("%(name)s misses. %(other)s makes a note in a small black book."),
        _("%(name)s misses. %(other)s appears to have an arrangement with somebody."),
    ),
    "miss:gun": (
        _("%(name)s shoots the ceiling. The neighbours bang back."),
        _("%(name)s fires. The bullet emigrates."),
        _("Click. %(name)s has a gun that was made on the last day of the quarter."),
        _("%(name)s hits a portrait of the Director. Nobody saw anything."),
        _("%(name)s fires. Far away, a tram changes its route."),
        _("%(name)s shoots a perfect outline around %(other)s."),
        _("%(name)s fires. The bullet is returned: wrong address."),
    ),
    "miss:blade": (
        _("%(name)s slices the air into equal rations."),
        _("%(name)s lunges, and ceremonially opens a curtain."),
        _("%(name)s misses %(other)s, but the sausage is now ready to serve."),
    ),
    "miss:club": (
        _("%(name)s waves the %(item)s. %(other)s waves back."),
        _("%(name)s swings, and ventilates the premises."),
        _("%(name)s misses. No instructions came with the %(item)s."),
    ),
    "miss:bottle": (
        _("%(name)s notices a drop left in the bottle, and has not the heart."),
        _("%(name)s swings the bottle. %(other)s holds out a glass."),
        _("%(name)s misses. The bottle survives, to general relief."),
    ),
    "miss:heavy": (
        _("%(name)s swings the %(item)s, and is swung in return."),
        _("%(name)s misses, and begins a new line of the Metro."),
        _("%(name)s has only moved the furniture. It does look better there."),
    ),
    "miss:thrown": (
        _("%(name)s throws. The wall now has somewhere to hang a coat."),
        _("%(name)s puts the %(item)s into low orbit. Another first for the nation."),
    ),
    "miss:fists": (
        _("%(name)s throws a punch, and is taken to be voting in favour."),
        _("%(name)s performs the morning exercises from the radio."),
        _("%(name)s shakes a fist at %(other)s from a safe distance."),
    ),
    "miss:maul": (
        _("%(name)s mauls the coat stand, and considers the matter closed."),
        _("%(name)s sees two of %(other)s, and picks the wrong one."),
        _("%(name)s raises a paw, forgets why, and orders another round."),
        _("%(name)s charges. The floor has other plans."),
        _("%(name)s stops in mid-swipe to weep about the forest."),
        _("%(name)s roars. Most of it is hiccup."),
    ),
    "dodge": (
        _("%(name)s declines the blow, citing a prior engagement."),
        _("%(name)s is not at this address."),
        _("%(name)s refers the attack to another department."),
        _("%(name)s deviates from the general line, just in time."),
    ),
    "dodge:agent": (
        _("%(name)s ducks, as one does when volunteers are called for."),
        _("%(name)s slips aside. Years of rush-hour Metro pay off."),
        _("%(name)s evades it like a question about expenses."),
    ),
    "dodge:bear": (
        _("%(name)s sways out of the way, having been swaying since breakfast."),
        _("%(name)s is saved by a hiccup."),
        _("%(name)s remembers something from the circus."),
        _("%(name)s falls over at exactly the right moment."),
    ),
    "dodge:goon": (_("%(name)s was never here, and has six witnesses to say so."),),
    "dodge_fails": (
        _("%(name)s applies to dodge. Applications take six to eight weeks."),
        _("%(name)s dodges left. So does the blow."),
        _("%(name)s dodges beautifully, a moment afterwards."),
        _("%(name)s receives it in full. For once there is no shortage."),
        _("%(name)s stands firm, not on purpose."),
    ),
    "dodge_fails:agent": (
        _("%(name)s recalls that dodging was on day two of the course."),
        _("%(name)s takes cover behind an identity card."),
        _("%(name)s shouts “Not during lunch!” It is not lunch."),
    ),
    "dodge_fails:bear": (
        _("%(name)s tells the legs to move. The legs will discuss it."),
        _("%(name)s hides behind a paw. Much of the bear remains visible."),
        _("%(name)s can save the drink or the bear, and does not hesitate."),
        _("%(name)s ducks. It is still a very large bear."),
    ),
    "dodge_fails:goon": (_("%(name)s offers the blow a bribe. It is an honest blow."),),
    "hurt": (
        _("%(name)s distributes the pain, to each part according to its needs."),
        _("%(name)s is revised downwards."),
        _("%(name)s makes a noise that is not in the dictionary."),
    ),
    "hurt:slight": (
        _("%(name)s is dented, within the permitted tolerances."),
        _("%(name)s is hurt, but not enough for a sick note."),
        _("%(name)s will put some iodine on that."),
    ),
    "hurt:grave": (
        _("%(name)s sees stars. All of them are red."),
        _("%(name)s undergoes a thorough restructuring."),
        _("%(name)s now qualifies for a seat on the tram."),
    ),
    "hurt:agent": (
        _("%(name)s is state property. The damage will be docked from wages."),
        _("%(name)s thinks fondly of that vacancy in the archives."),
        _("%(name)s reports that all is going to plan, through a loose tooth."),
    ),
    "hurt:bear": (
        _("%(name)s will feel that on Thursday, on sobering up."),
        _("%(name)s is sober for one terrible second."),
        _("%(name)s spills some. Now it is personal."),
    ),
    "hurt:goon": (_("%(name)s had only just had that cleaned."),),
    "out": (
        _("%(name)s is closed for stocktaking."),
        _("%(name)s takes up a horizontal post."),
        _("%(name)s is relieved of all duties, including standing."),
    ),
    "out:agent": (
        _("%(name)s gets that holiday at last, on the floor."),
        _("%(name)s falls. The medal is in the post."),
    ),
    "out:bear": (
        _("%(name)s hibernates ahead of schedule."),
        _("%(name)s is now a rug. A snoring one."),
        _("%(name)s has had enough, for the first time ever."),
    ),
    "out:goon": (_("%(name)s lies down, and will say nothing without a lawyer."),),
    "watch": (
        _("%(name)s observes. The file grows by a page."),
        _("%(name)s notices something, and underlines it twice."),
    ),
    "watch:at_bear": (
        _("%(name)s works out the pattern: %(other)s sways left, left, hiccup, right."),
        _("%(name)s counts the empties, and knows just what %(other)s will do next."),
    ),
    "watch:at_goon": (
        _("%(name)s checks %(other)s against the handbook. Not listed, but the principle holds."),
    ),
    "watch:shadows": (_("%(name)s stares at the shadows until they produce their papers."),),
    "watch_fails": (
        _("%(name)s takes careful notes. They turn out to be a shopping list."),
        _("%(name)s has been holding the handbook upside down."),
        _("%(name)s keeps watch with both eyes shut, to save them for later."),
    ),
    "watch_fails:at_bear": (_("After long study, %(name)s concludes that %(other)s is a bear."),),
    "boost": (
        _("%(name)s explains what happens to those who miss. %(other)s is inspired."),
        _("%(name)s promises %(other)s a bonus, payable in jars."),
        _("%(name)s provides leadership, from well behind %(other)s."),
    ),
    "boost_fails": (
        _("%(name)s gives a four-hour speech. %(other)s claps in the wrong place."),
        _("%(name)s issues a directive. %(other)s eats it."),
        _("%(name)s points the way to a bright future. %(other)s asks if there is a buffet."),
    ),
    "heal": (
        _("%(name)s applies a mustard plaster. Medicine can do no more, and need not."),
        _("%(name)s prescribes a hundred grams. Some of it is applied externally."),
        _("%(name)s uses the blue insulating tape. It will hold for ever."),
    ),
    "heal:another": (_("%(name)s informs %(other)s that there are no beds. %(other)s recovers."),),
    "heal:self": (_("%(name)s thinks of the queue at the clinic, and rallies."),),
    "heal_fails": (
        _("%(name)s opens the first-aid kit. It holds a list of what it should hold."),
        _("%(name)s puts an excellent bandage on the wrong leg."),
        _("%(name)s tries a grandmother’s remedy. Now everything smells of cabbage."),
    ),
    "mended": (
        _("%(name)s is repaired, with only a few parts left over."),
        _("%(name)s is pronounced fit, by a generous standard."),
        _("%(name)s feels better, and is advised not to make a habit of it."),
    ),
    "revived": (
        _("%(name)s is reinstated, without back pay."),
        _("%(name)s gets up, and asks who is last in the queue."),
    ),
    "pass": (
        _("%(name)s abstains."),
        _("%(name)s awaits instructions from above."),
        _("%(name)s is on a technical break."),
    ),
    "pass:agent": (_("%(name)s does nothing, at the full daily rate."),),
    "pass:bear": (
        _("%(name)s has found something interesting about that paw."),
        _("%(name)s begins a song, and knows only the vowels."),
    ),
    "test": (
        _("%(name)s succeeds. Management takes the credit."),
        _("%(name)s manages it, to the surprise of the personnel department."),
        _("%(name)s meets the target, and it is raised for next year."),
    ),
    "test_fails": (
        _("%(name)s meets with temporary difficulties."),
        _("%(name)s fails. The newspapers will report a record harvest."),
        _("%(name)s achieves a success of the negative kind."),
    ),
    "entered:agent": (
        _("%(name)s arrives, with a pass, a pistol and a boiled egg."),
        _("%(name)s has volunteered, according to the paperwork."),
    ),
    "entered:bear": (
        _("%(name)s comes in, some way behind the smell."),
        _("%(name)s enters, near the door."),
        _("%(name)s has heard that somebody is pouring."),
    ),
    "entered:goon": (
        _("%(name)s walks in, and is not on the list."),
        _("%(name)s is here on business. Do not ask what business."),
    ),
    "revealed": (
        _("That was not a coat stand. That was %(name)s."),
        _("%(name)s was here all along, unregistered."),
    ),
    "fled": (
        _("%(name)s leaves for the dacha, effective immediately."),
        _("%(name)s advances rapidly in the opposite direction."),
    ),
    "fled:bear": (_("%(name)s remembers that the shop shuts at seven."),),
    "start": (
        _("The meeting is called to order. First item: violence."),
        _("The fight has been approved, and may begin."),
    ),
    "start:bears": (
        _("The bears are asked for their papers. The bears eat the papers."),
        _("Negotiations with the bears end in the usual way."),
    ),
    "ambush": (
        _("An ambush! It was not on the agenda."),
        _("An ambush! Intelligence will warn of it on Tuesday."),
    ),
    "ambush:bears": (_("An ambush! In hindsight, the wardrobe did hiccup."),),
    "won": (
        _("Victory! It will be announced as having been planned."),
        _("Order is restored. The furniture is not."),
        _("Victory! Each agent may look at a photograph of the medal."),
    ),
    "won:bears": (_("The bears are down. Moscow may sleep, if it can stand the snoring."),),
    "lost": (
        _("The agents take a creditable second place."),
        _("Defeat. Officially, this was an exercise."),
    ),
    "lost:bears": (_("The bears win, and drink to the health of the agents. It is needed."),),
    "ended": (
        _("The fight is adjourned. Please keep your ticket."),
        _("There was no fight. There has never been a fight."),
    ),
    "help": (
        _("%(name)s lends %(other)s a hand, against a receipt."),
        _("%(name)s holds the coat. %(other)s has no more excuses."),
        _("%(name)s and %(other)s form a collective. Output doubles."),
        _("%(name)s knows somebody who knows somebody. %(other)s is moved up the list."),
    ),
    "help_fails": (
        _("%(name)s helps. %(other)s asks for it to stop."),
        _("%(name)s offers %(other)s every support, short of any."),
        _("%(name)s stands shoulder to shoulder with %(other)s, and on one foot."),
    ),
    "distract": (
        _("%(name)s shouts that they are selling boots outside. %(other)s has to look."),
        _("%(name)s hands %(other)s a form. It is in triplicate."),
        _("%(name)s asks who is to blame, and what is to be done. %(other)s stops to think."),
    ),
    "distract:at_bear": (
        _("%(name)s makes the noise of a cork. %(other)s is all ears."),
        _("%(name)s hums a circus march. %(other)s looks round for the bicycle."),
    ),
    "distract_fails": (
        _("%(name)s shouts “Behind you!” %(other)s has been there, and did not care for it."),
        _("%(name)s dances. %(other)s has seen it done better in Omsk."),
        _("%(name)s attracts attention, all of it the wrong kind."),
    ),
    "talk_down": (
        _("%(name)s mentions a pension. %(other)s had not thought of that."),
        _("%(name)s asks what mother would say. %(other)s knows exactly."),
        _("%(name)s reads out the regulations. %(other)s breaks at paragraph nine."),
    ),
    "talk_down:at_bear": (_("%(name)s does respect %(other)s. That is all that the bear ever wanted."),),
    "talk_down_fails": (
        _("%(name)s appeals to reason. It is out to lunch."),
        _("%(name)s proposes peace. %(other)s moves an amendment."),
        _("%(name)s speaks from the heart. %(other)s notes where it is."),
    ),
    "flee": (
        _("%(name)s goes for reinforcements, in the direction of home."),
        _("%(name)s is transferred, at their own request and at a run."),
        _("%(name)s has stepped out for five minutes. The hat may follow."),
    ),
    "flee_fails": (
        _("%(name)s makes for the exit. It is closed for repairs."),
        _("%(name)s applies to leave, and is refused a visa."),
        _("%(name)s pushes with great courage at a door marked “Pull”."),
    ),
    "stunt": (
        _("%(name)s shows initiative. It works, but will be looked into."),
        _("%(name)s does something that is not in the manual. It will be now."),
        _("%(name)s has a rationalisation proposal, and it comes off."),
    ),
    "stunt_fails": (
        _("%(name)s shows why initiative is discouraged."),
        _("%(name)s had a plan. It looked very well on paper."),
        _("%(name)s tries something new. It will be named after them, as a warning."),
    ),
    "heckle": (
        _("%(name)s offers criticism from below. %(other)s takes it on board."),
        _("“Left! No, my left!” cries %(name)s. %(other)s somehow understands."),
        _("%(name)s has a fine view of everybody’s ankles, and shares it."),
        _("%(name)s is unconscious, but has notes."),
    ),
    "heckle_fails": (
        _("%(name)s advises %(other)s not to get hit."),
        _("%(name)s explains how it should be done. %(other)s looks at where that led."),
        _("%(name)s gives excellent advice to a table leg."),
        _("%(name)s has the floor, and makes poor use of it."),
    ),
    "skipped": (
        _("%(name)s is still thinking about it."),
        _("%(name)s misses a turn, and must take a new ticket."),
        _("%(name)s is present, but only for the attendance sheet."),
    ),
    "skipped:bear": (_("%(name)s came in here for something. What was it?"),),
    "gave_up": (
        _("%(name)s resigns, for reasons of health."),
        _("%(name)s admits to certain errors, and lies down."),
        _("%(name)s surrenders, and asks for that in writing."),
    ),
    "gave_up:bear": (_("%(name)s puts both paws up, and starts a new life on Monday."),),
    "harmed": (
        _("%(name)s meets with objective circumstances."),
        _("%(name)s learns what the safety notice was about."),
        _("%(name)s is hit by events. There is no appeal."),
    ),
    "got_up": (
        _("%(name)s is stood upright and declared fit."),
        _("%(name)s is shown a pickled cucumber, and stirs."),
        _("%(name)s hears that lying down counts as leave, and rises."),
    ),
    "joins_agents": (
        _("%(name)s has always been on the agents’ side, as of now."),
        _("%(name)s comes over. It was the canteen that did it."),
        _("%(name)s joins the staff, on probation."),
    ),
    "joins_bears": (
        _("%(name)s has had a better offer."),
        _("%(name)s turns on the agents. The references were so good, too."),
        _("%(name)s will be removed from the group photograph."),
    ),
    "joins_neither": (
        _("%(name)s is only here to read the meter."),
        _("%(name)s joins the non-aligned movement."),
        _("%(name)s has finished for the day. Try the next window."),
    ),
    "unmasked": (
        _("%(was)s was %(name)s all along. The papers were in perfect order."),
        _("For “%(was)s”, read “%(name)s” throughout."),
        _("It is %(name)s! The personnel department has some explaining to do."),
    ),
    "won_on_points": (
        _("The job is done. The enemy is left with nothing to be against."),
        _("Victory! The other side is still standing, but no longer has any standing."),
        _("The plan is fulfilled. Any further fighting is in your own time."),
    ),
    "walkover": (
        _("Nobody turns up. The fight is recorded as a great success."),
        _("The fight is cancelled for lack of a quorum."),
    ),
    "truce": (
        _("A truce. The talks are described as frank."),
        _("Friendship wins. Nobody had bet on it."),
        _("Both sides agree to blame a third."),
    ),
    "truce:bears": (_("Peace is made with the bears. It will have to be drunk to."),),
}
