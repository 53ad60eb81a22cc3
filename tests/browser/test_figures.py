"""figures.css and the puppets that it poses."""

from vtt.figures.addresses import body_url

POSES = [
    "idle",
    "ready",
    "swing",
    "shoot",
    "miss",
    "duck",
    "reel",
    "shrug",
    "watch",
    "boost",
    "heal",
    "think",
    "fall",
    "win",
]
EYES, MOUTHS = ["eyes", "keen", "pained", "glad", "agog"], ["mouth", "roar", "woe"]
HELD = ["own", "gun", "blade", "club", "bottle", "heavy"]

INLINE = """async address => {
    const sheet = document.createElement("link");
    Object.assign(sheet, {rel: "stylesheet", href: "/static/figures/figures.css"});
    await new Promise(loaded => document.head.appendChild(sheet).addEventListener("load", loaded));
    document.body.innerHTML = `<div class="actor">${await (await fetch(address)).text()}</div>`;
    document.querySelector(".actor").style.width = "200px";
}"""


def test_every_pose_is_its_own_with_one_face_and_the_right_thing_in_hand(visit):
    page = visit()
    page.goto("/credits/")
    page.evaluate(INLINE, body_url("bears/basic"))
    actor = page.locator(".actor")

    def pose(name, holds="club"):
        actor.evaluate("(actor, data) => Object.assign(actor.dataset, data)", {"pose": name, "holds": holds})

    def shown(parts):
        return [part for part in parts if actor.locator(f".{part}").is_visible()]

    outlines = set()
    for name in POSES:
        pose(name)
        assert (len(shown(EYES)), len(shown(MOUTHS))) == (1, 1), name
        assert ("club" in shown(HELD)) == (name in ("swing", "shoot", "miss")), name
        outlines.add(str(actor.locator(".hips").bounding_box()))
    assert len(outlines) == len(POSES)
    assert page.evaluate("document.getAnimations().length") == 0

    for weapon in HELD[1:]:
        pose("shoot", weapon)
        assert shown(HELD) == [weapon]
    pose("swing", "none")
    assert shown(HELD) == []

    assert shown(["drawn", "framed"]) == ["drawn"]
    actor.evaluate("actor => actor.classList.add('has-photo')")
    assert shown(["drawn", "framed"]) == ["framed"]
