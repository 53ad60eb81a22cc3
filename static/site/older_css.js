// Rewrites our style sheets for a browser without :has() (Firefox before 121, OBS 30), alternative text in `content`
// (Safari before 17.4) or the newer units (OBS 30). The usual polyfill for :has() needs a build step.
const NESTED = String.raw`(?:[^()]|\((?:[^()]|\([^()]*\))*\))*`;
const HAS = new RegExp(String.raw`:has\((${NESTED})\)`, "g");
const LAST_COMPOUND = new RegExp(String.raw`(?:^|[\s,>+~{}])([#.]?[\w-]+)?(?:\(${NESTED}\)|\[[^\]]*\]|[^\s,>+~{}])*$`);
const lacksHas = !CSS.supports("selector(:has(a))");
const lacksUnits = !CSS.supports("width: calc(1dvh + 1cqw)");
const conditions = new Map(); // a host's selector and an argument of :has() -> how to keep their attribute true

function testFor(argument) {
  if (argument.startsWith("+")) return (host) => Boolean(host.nextElementSibling?.matches(argument.slice(1)));
  const selector = argument.startsWith(">") ? `:scope ${argument}` : `:scope :is(${argument})`;
  return (host) => host.querySelector(selector) !== null;
}

// The second half matches nothing, and is there for its specificity.
function asAttribute(_, argument, at, rule) {
  const hosts = LAST_COMPOUND.exec(rule.slice(Math.max(0, at - 200), at))?.[1] ?? "*";
  const key = `${hosts} ${argument}`;
  if (!conditions.has(key))
    conditions.set(key, { hosts, name: `data-has-${conditions.size}`, holds: testFor(argument) });
  return `:is(:where([${conditions.get(key).name}]), :not(*) :is(${argument.replace(/^[>+]/, "")}))`;
}

function* rulesIn(text) {
  let [depth, start] = [0, 0];
  for (const brace of text.matchAll(/[{}]/g)) {
    depth += brace[0] === "{" ? 1 : -1;
    if (depth > 0) continue;
    yield text.slice(start, brace.index + 1);
    start = brace.index + 1;
  }
}

// In place, so that the rules keep their order and their relative addresses.
async function rewrite(link) {
  if (!link.sheet) await new Promise((loaded) => link.addEventListener("load", loaded));
  const original = (await (await fetch(link.href)).text()).replace(/\/\*.*?\*\//gs, "");
  let text = original.replace(/(content: "[^"]*") \/ ""/g, "$1");
  if (lacksHas) text = text.replace(HAS, asAttribute);
  // An overlay's stage fills its window, so the window can stand in for the container.
  if (lacksUnits) text = text.replace(/(\d)(?:dv|cq)([wh])\b/g, "$1v$2");
  if (text === original) return;
  while (link.sheet.cssRules.length) link.sheet.deleteRule(0);
  for (const rule of rulesIn(text)) {
    try {
      link.sheet.insertRule(rule, link.sheet.cssRules.length);
    } catch {
      // The browser would have skipped it anyway.
    }
  }
  mark();
}

const changes = new MutationObserver(mark);

function mark() {
  for (const { hosts, name, holds } of conditions.values()) {
    try {
      for (const host of document.querySelectorAll(hosts)) host.toggleAttribute(name, holds(host));
    } catch {
      // The browser doesn't know this selector either.
    }
  }
  changes.takeRecords();
}

for (const link of document.querySelectorAll("link[rel=stylesheet]")) rewrite(link);
if (lacksHas) {
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["class", "open", "hidden", "disabled", "aria-pressed"],
  });
  for (const type of ["change", "click", "keyup", "focusin", "focusout", "htmx:after:swap"])
    document.addEventListener(type, mark);
}
