"""What has to be true of the table's one screen, at any size and any moment."""

SIZES = [(390, 720), (360, 640), (768, 1024), (1280, 800)]
FAULTS = """async wanted => {
    await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    const faults = [], { body, documentElement: root } = document;
    if (Math.max(root.scrollHeight, body.scrollHeight) > innerHeight) faults.push("it scrolls");
    if (Math.max(root.scrollWidth, body.scrollWidth) > innerWidth) faults.push("it scrolls sideways");
    for (const selector of wanted) {
        const parts = [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
        if (!parts.length) faults.push(`there is no ${selector}`);
        for (const part of parts) {
            const { left, right, top, bottom } = part.getBoundingClientRect();
            const corners = [left + 3, right - 3].flatMap(x => [top + 3, bottom - 3].map(y => [x, y]));
            const found = corners.map(corner => document.elementFromPoint(...corner));
            // A control that has just changed lets taps through to its box.
            const isItself = one => part.contains(one) || (part.closest(".settling") && one?.contains(part));
            if (!found.every(isItself)) faults.push(`${selector} is hidden or covered: ${part.textContent}`);
        }
    }
    for (const part of document.querySelectorAll("#turn .banner, .moves button, .tabs button")) {
        const spills = part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
        if (spills) faults.push(`its words don't fit: ${part.textContent}`);
    }
    const texts = document.createTreeWalker(document.getElementById("table"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,}/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (lines.size > 1) faults.push(`“${word}” is broken`);
        }
    }
    return faults;
}"""


def faults_at_each_size(page, *wanted):
    """`wanted` are selectors. All that they find must be in view, and uncovered."""
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}×{height}: {fault}" for fault in page.evaluate(FAULTS, wanted)]
    return faults
