// The figures. There is one for each tile, and it rests in whatever pose its tile calls for.
const CROWD_ROWS = [1, 2, 3, 4];
const THRONG = 10;
const NAMED_FROM_PX = 110;
// Shares of a figure's square, which is mostly empty, and of the stage's height.
const STRIDE = 0.62;
const BREADTH = 0.8;
const TALLEST = 0.58;
const FLOOR = 0.3;
const BYSTANDERS = { width: 0.5, height: 0.32, feet: 0.62 };

const boards = document.getElementById("actors");
const drawings = new Map(); // an address -> the promise of its SVG
const restingPoses = new WeakMap();
let settling;
// Those who stay as they were until a beat is acted out: their fall, escape, unmasking or change of sides.
export const held = new Set();

export const actorOf = (id) => document.getElementById(`actor-${id}`);
const idOf = (tile) => tile.id.replace("sheet-", "");

async function dress(actor, { src, dataset }) {
  const look = `${dataset.body} ${src}`;
  if (actor.dataset.look === look) return;
  actor.dataset.look = look;
  if (!drawings.has(dataset.body)) {
    drawings.set(
      dataset.body,
      fetch(dataset.body).then((response) => (response.ok ? response.text() : Promise.reject())),
    );
  }
  const drawing = await drawings.get(dataset.body).catch(() => null);
  if (!drawing) {
    // The next frame tries again.
    drawings.delete(dataset.body);
    delete actor.dataset.look;
  }
  if (actor.dataset.look !== look) return;
  actor.querySelector("svg")?.remove();
  actor.insertAdjacentHTML("afterbegin", drawing);
  actor.classList.toggle("has-photo", "photo" in dataset);
  if ("photo" in dataset) actor.querySelector(".photo").setAttribute("href", src);
}

function newActor(tile) {
  const actor = document.createElement("div");
  Object.assign(actor, { id: `actor-${idOf(tile)}`, className: "actor" });
  Object.assign(actor.dataset, { aim: idOf(tile), pose: restingPose(tile) });
  actor.style.setProperty("--offbeat", `${-3 * Math.random()}s`);
  actor.innerHTML = '<p></p><div class="marks"></div>';
  return boards.appendChild(actor);
}

const sideOf = (tile) => (tile.matches(".aside") ? "neither" : tile.parentElement.id);

function restingPose(tile) {
  const verdict = document.querySelector("#stage:not(.before-the-end) .verdict");
  if (tile.querySelector(".stamp")) return "fall";
  if (tile.querySelector(".fled")) return "run";
  if (verdict && sideOf(tile) !== "neither") return verdict.classList.contains(sideOf(tile)) ? "win" : "shrug";
  if (tile.querySelector(".distracted")) return "daze";
  return tile.querySelector(".to-act") ? "ready" : "idle";
}

// Each row stands in the gaps of the one before it.
const stepsBack = (nth, rows) => Math.floor(nth / rows) + (nth % rows) / rows;

// The number of rows that lets `count` figures be largest, and that size.
function formation(count, width, height) {
  const options = CROWD_ROWS.map((rows) => {
    const span = Math.max(0, ...Array.from({ length: count }, (_, nth) => stepsBack(nth, rows))) * STRIDE;
    return { rows, span, size: Math.min(width / (span + BREADTH), height * (TALLEST - 0.07 * (rows - 1))) };
  });
  return options.reduce((best, one) => (one.size > 1.25 * best.size ? one : best));
}

function stand(actor, x, y, size, depth) {
  Object.assign(actor.style, { width: `${size}px`, height: `${size}px`, translate: `${x - size / 2}px ${y - size}px` });
  if (!CSS.supports("translate: 0")) actor.style.margin = `${y - size}px 0 0 ${x - size / 2}px`; // OBS 30
  actor.style.setProperty("--depth", depth);
}

// In the middle, well behind the fight.
function standApart(actors, width, height, most) {
  const span = (actors.length - 1) * STRIDE;
  const size = Math.min(most, height * BYSTANDERS.height, (width * BYSTANDERS.width) / (span + BREADTH));
  actors.forEach((actor, nth) => {
    stand(actor, width / 2 + size * (nth * STRIDE - span / 2), height * BYSTANDERS.feet, size, 0);
    actor.classList.remove("upstage");
  });
}

function lineUp() {
  const { clientWidth: width, clientHeight: height } = boards;
  const [agents, foes, bystanders] = ["agents", "bears", "neither"].map((side) =>
    [...boards.children].filter((one) => one.dataset.side === side),
  );
  // With no foes about, it is the bystanders whom the agents face.
  const facing = foes.length ? foes : bystanders;
  const sides = [agents, facing].map((actors) => {
    const isAlone = !(agents.length && facing.length);
    const place = { isAlone, toward: actors === agents ? -1 : 1 };
    return { actors, ...place, ...formation(actors.length, width * (isAlone ? 0.9 : 0.48), height) };
  });
  const smallest = Math.min(...sides.map((side) => side.size));
  boards.classList.toggle("throng", boards.childElementCount > THRONG);
  boards.classList.toggle("crowded", smallest < NAMED_FROM_PX);
  for (const { actors, isAlone, toward, rows, span, size: most } of sides) {
    const size = Math.min(most, 1.25 * smallest);
    const first = (isAlone ? 0 : 0.26) * width - (size * span) / 2;
    actors.forEach((actor, nth) => {
      const row = nth % rows;
      const x = width / 2 + toward * (first + size * STRIDE * stepsBack(nth, rows));
      const y = height * (0.93 - (FLOOR * row) / Math.max(rows - 0.5, 2));
      stand(actor, x, y, size * (1 - 0.06 * row), rows - row);
      actor.classList.toggle("upstage", row > 0);
    });
  }
  if (foes.length) standApart(bystanders, width, height, 0.8 * smallest);
}

// One figure a frame, since posing them all at once would take several. One that is acting keeps its pose.
function settleOne() {
  const isDue = (actor) => !actor.matches(".acting") && actor.dataset.pose !== restingPoses.get(actor);
  const actor = [...boards.children].find(isDue);
  if (!actor) return;
  actor.dataset.pose = restingPoses.get(actor);
  settling = requestAnimationFrame(settleOne);
}

// Called after each frame from the server, and each beat.
export function setTheStage() {
  const tiles = [...document.querySelectorAll(".tile")];
  const gone = [...boards.children].filter((actor) => !tiles.some((tile) => idOf(tile) === actor.dataset.aim));
  let isRecast = gone.length > 0 || tiles.length !== boards.childElementCount;
  for (const actor of gone) actor.remove();
  for (const tile of tiles) {
    if (held.has(idOf(tile)) && actorOf(idOf(tile))) continue;
    const actor = actorOf(idOf(tile)) ?? newActor(tile);
    if (actor.dataset.side !== sideOf(tile)) {
      actor.classList.toggle("crossing", "side" in actor.dataset);
      actor.dataset.side = sideOf(tile);
      isRecast = true;
    }
    dress(actor, tile.querySelector("img"));
    for (const [to, from] of [
      ["p", "h2"],
      [".marks", ".marks"],
    ]) {
      const { innerHTML } = tile.querySelector(from);
      if (actor.querySelector(to).innerHTML !== innerHTML) actor.querySelector(to).innerHTML = innerHTML;
    }
    actor.classList.toggle("hidden-from-players", tile.querySelector(".lurking") !== null);
    actor.classList.toggle("gone", tile.querySelector(".fled") !== null);
    restingPoses.set(actor, restingPose(tile));
  }
  cancelAnimationFrame(settling);
  settling = requestAnimationFrame(() => {
    settling = requestAnimationFrame(settleOne);
  });
  if (isRecast) {
    lineUp();
    document.dispatchEvent(new Event("bearpit:cast"));
  }
}

new ResizeObserver(lineUp).observe(boards);
