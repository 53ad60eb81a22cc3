// What this browser knows of a duel for itself: the commitment, its own randomness, and the dice it was shown.
const PREFIX = "bearpit-dice:";
const DUELS_KEPT = 200;
const name = PREFIX + location.pathname;
let remembered = null; // for as long as the page is open, where storage is refused

export function kept() {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? remembered;
  } catch {
    return remembered;
  }
}

export function keep(notes) {
  remembered = notes;
  try {
    const [before, now] = [localStorage.getItem(name), JSON.stringify(notes)];
    if (before === null) forgetTheOldest();
    if (before !== now) localStorage.setItem(name, now);
  } catch {
    // Storage is full or switched off.
  }
}

function forgetTheOldest() {
  const duels = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (duels.length < DUELS_KEPT) return;
  const keptAt = new Map(duels.map((key) => [key, JSON.parse(localStorage.getItem(key)).at]));
  duels.sort((one, other) => keptAt.get(other) - keptAt.get(one));
  for (const key of duels.slice(DUELS_KEPT - 1)) localStorage.removeItem(key);
}
