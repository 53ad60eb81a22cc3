// Checks a dice record, as docs/fair-dice.md describes, and against what this browser kept.
// The rules are not replayed here: `verify` does that. A plain-http page has no crypto.subtle, hence the library.
import { sha256 } from "../../vendor/js-sha256/sha256.min.mjs";

const SIDES = 6;
const USABLE_BYTES = 252;
const utf8 = new TextEncoder();

function encode(...fields) {
  const texts = fields.map((field) => String(field ?? ""));
  return texts.map((text) => `${utf8.encode(text).length}:${text},`).join("");
}

function digest(...fields) {
  return sha256(encode(...fields));
}

function die({ seed, fighters }, number) {
  const key = seed.match(/../g).map((pair) => parseInt(pair, 16));
  for (let attempt = 0; ; attempt++) {
    const message = encode("bearpit-1 die", ...fighters.map((one) => one.randomness), number, attempt);
    const [byte] = sha256.hmac.array(key, message);
    if (byte < USABLE_BYTES) return (byte % SIDES) + 1;
  }
}

function faultInOpening(record, kept) {
  const { commitment, fighters } = record;
  if (kept && kept.commitment !== commitment) return { swapped: {} };
  const inputs = fighters.flatMap((one) => [one.bot, one.species, one.speed, one.size, one.weapon, one.sharpness]);
  if (record.bruises) inputs.push("bruises");
  const brought = fighters.flatMap((one) => [one.name, one.randomness]);
  const holds =
    fighters.length === 2 &&
    !fighters.some((one) => one.bot && one.randomness) &&
    commitment === digest("bearpit-1 commitment", record.seed, record.duel, record.parry_or_dodge, ...inputs) &&
    record.seal === digest("bearpit-1 opening", commitment, ...brought);
  if (!holds) return { opening: {} };
  // Randomness that crossed with a yield or a forfeit had no die to go into.
  const leftOut = kept?.randomness && kept.randomness !== fighters[kept.side].randomness;
  if (leftOut && record.rolls.length) return { unstirred: {} };
}

function faultInEntries(record) {
  let { seal } = record;
  for (const [index, roll] of record.rolls.entries()) {
    const number = index + 1;
    if (roll.number !== number) return { entry: { number } };
    const face = die(record, number);
    if (roll.face !== face) return { face: { number, face, recorded: roll.face } };
    seal = digest("bearpit-1 roll", seal, number, roll.side, roll.move, face, roll.line);
    if (roll.seal !== seal) return { entry: { number } };
  }
  const { outcome } = record;
  const number = record.rolls.length + 1;
  seal = digest("bearpit-1 outcome", seal, number, outcome.ending, outcome.winner);
  if (outcome.number !== number || outcome.seal !== seal) return { entry: { number } };
}

// A server could show one set of dice, and hand over a faultless record of another.
function faultInWhatWasShown({ rolls }, kept) {
  for (const [line, face] of Object.entries(kept?.shown ?? {})) {
    const earlier = rolls.filter((roll) => roll.line < Number(line)).length;
    const roll = rolls[earlier];
    if (roll?.line !== Number(line) || roll.face !== face) return { shown: { number: earlier + 1 } };
  }
}

export function check(record, kept) {
  const fault = faultInOpening(record, kept) ?? faultInEntries(record) ?? faultInWhatWasShown(record, kept);
  if (fault) return { fails: {}, ...fault };
  const names = record.fighters.filter((one) => one.randomness).map((one) => `\u2068${one.name}\u2069`);
  const stirred = kept?.randomness && kept.randomness === record.fighters[kept.side].randomness;
  return {
    holds: {},
    dice: { count: record.rolls.length },
    [kept ? (kept.early ? "kept" : "kept-late") : "kept-none"]: {},
    [stirred ? "stirred" : "not-stirred"]: {},
    [names.length ? "sources" : "no-sources"]: { names: names.join(", ") },
  };
}
