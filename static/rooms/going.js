// An action's answer and the socket may both send a page to the same place. A second start would abort the first.
let going = "";

export function goTo(address) {
  const { href } = new URL(address, location);
  if (href !== going) location.assign((going = href));
}

addEventListener("pageshow", () => (going = ""));
