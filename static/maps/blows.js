// Tokens act out the log. What moves is the svg around each, which a morph keeps.
import { placeOf, SQUARE_PX, tokenOf } from "./view.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

// Keyframes and milliseconds. `by` gives a step of so many squares towards the other token.
const MOVES = {
  swing: (by) => [{ translate: [0, by(-0.15), by(0.6), 0] }, 450],
  shoot: (by) => [{ translate: [0, by(0.2), by(-0.3), 0] }, 350],
  dodge: (by) => [{ translate: [0, by(-0.4), by(-0.4), 0], rotate: ["0deg", "-20deg", "0deg"] }, 450],
  hurt: () => [{ translate: [0, "-9px", "8px", "-5px", 0], scale: [1, 0.8, 1] }, 400],
  distract: () => [{ rotate: ["0deg", "-20deg", "20deg", "-20deg", "0deg"] }, 600],
  help: (by) => [{ translate: [0, by(0.3), 0] }, 450],
  unmasked: () => [{ scale: ["1 1", "0 1.4", "1.4 1.4", "1 1"] }, 800],
  turned: () => [{ scale: ["1 1", "0 1", "1 1"] }, 600],
  out: () => [{ rotate: ["0deg", "360deg"], scale: [1, 1.3, 0.7, 1] }, 700],
};

document.addEventListener("bearpit:beat", ({ detail: { beat, who, whom } }) => {
  const [token, other] = [who, whom].map(tokenOf);
  if (!token || !MOVES[beat] || calm.matches) return;
  const [x, y] = other ? placeOf(other).map((value, axis) => value - placeOf(token)[axis]) : [1, 0];
  const step = SQUARE_PX / (Math.hypot(x, y) || 1);
  const [keyframes, duration] = MOVES[beat]((squares) => `${x * step * squares}px ${y * step * squares}px`);
  token.parentNode.animate(keyframes, { duration, easing: "ease-in-out" });
});
