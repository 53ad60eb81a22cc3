// Runs first in every page under test, and turns whatever a person would see as a failure into a console error.
document.addEventListener("securitypolicyviolation", (event) => {
  const place = `${event.sourceFile}:${event.lineNumber}`;
  reportError(new Error(`CSP ${event.effectiveDirective} refused ${event.blockedURI} at ${place}`));
});

{
  const reported = new WeakMap();
  new MutationObserver(() => {
    for (const notice of document.querySelectorAll("#refusal, .error")) {
      const text = notice.textContent.trim();
      if (text && text !== reported.get(notice)) console.error(`Error notice: ${text}`);
      reported.set(notice, text);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

// With no graphics card, an endless animation keeps a core busy.
addEventListener("animationstart", () => {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getTiming().iterations === Infinity) animation.pause();
  }
});

// So that a test can wait for an action's answer.
{
  const plainFetch = fetch;
  window.unanswered = 0;
  window.fetch = (address, request) => {
    if (request?.method !== "POST") return plainFetch(address, request);
    unanswered += 1;
    return plainFetch(address, request).finally(() => unanswered--);
  };
}
