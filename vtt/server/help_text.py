"""What `bearpit --help` prints."""

import textwrap

from django.core.management import get_commands, load_command_class

from vtt.server import run_tests

GROUPS = {
    "Hosting": ("serve", "backup", "restore", "changepassword"),
    "Campaigns and maps": ("import_campaign", "import_roster", "import_map", "forecast"),
    "Dice and rules, with no server": ("roll", "referee", "odds", "verify"),
}
SUMMARIES = {"changepassword": "Set a new password for the host or a GM.", "test": run_tests.SUMMARY}
WIDTH, NAME_WIDTH = 80, 24


def is_ours(command: str) -> bool:
    return get_commands()[command].partition(".")[0] in ("rules", "vtt")


def overview(program: str) -> str:
    groups: dict[str, tuple[str, ...]] = dict(GROUPS)
    if run_tests.is_here():
        listed = {command for group in GROUPS.values() for command in group}
        groups["For contributors"] = ("test", *sorted(set(filter(is_ours, get_commands())) - listed))
    lines = [
        "Bearpit, a virtual tabletop that referees two small games.",
        "",
        f"To begin, run `{program} serve` and open the link that it prints.",
    ]
    for title, commands in groups.items():
        lines += ["", f"{title}:", *map(_line, commands)]
    lines += [
        "",
        f"`{program} COMMAND --help` gives a command's options.",
        f"`{program} help --commands` lists Django's commands too.",
        f"`{program} --version` gives Bearpit's version.",
    ]
    return "\n".join(lines)


def _line(command: str) -> str:
    summary = SUMMARIES.get(command) or load_command_class(get_commands()[command], command).help
    name = f"  {command}".ljust(NAME_WIDTH)
    return textwrap.fill(summary, WIDTH, initial_indent=name, subsequent_indent=" " * NAME_WIDTH)
