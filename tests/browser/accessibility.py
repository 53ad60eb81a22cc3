from axe_playwright_python.base import AXE_SCRIPT

# Text that is still fading in would be blamed for its contrast.
RUN = """async options => {
    await Promise.allSettled(document.getAnimations()
        .filter(it => it.playState === "running" && it.effect.getComputedTiming().endTime < 3000)
        .map(it => it.finished));
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
    return violations.flatMap(({ id, nodes }) => nodes.map(node =>
        `${id} at ${node.target}: ${node.html.slice(0, 200)} ${node.failureSummary}`.replace(/\\s+/g, " ")));
}"""


def violations(page, **options):
    """What axe finds wrong with the page as it stands, a line for each element. `options` are axe's."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN, options)


def assert_accessible(page):
    __tracebackhide__ = True
    if found := violations(page):
        raise AssertionError("\n".join([page.url, *found]))
