"""The dojo's bots are stored, logged and sealed under English names, and shown in each reader's language."""

from django.utils.translation import gettext, gettext_noop

BOT_MARK = "(bot)"
BOT_NAMES = {
    gettext_noop("Little Squeak"),
    gettext_noop("Aunt Whiskers"),
    gettext_noop("Brother Burrow"),
    gettext_noop("Old Smoky"),
    gettext_noop("Miss Thistle"),
    gettext_noop("Major Clover"),
    gettext_noop("Madam Russet"),
    gettext_noop("Uncle Biscuit"),
    gettext_noop("Cousin Crumb"),
    gettext_noop("Granny Ember"),
    gettext_noop("Doctor Purr"),
    gettext_noop("Young Bramble"),
    gettext_noop("Hopscotch"),
    gettext_noop("Sly Sorrel"),
    gettext_noop("Deputy Fetch"),
}


def bot_name(name: str) -> str:
    """A bot's name, with or without its mark. Any other name stays as it is."""
    bare = name.removesuffix(f" {BOT_MARK}")
    if bare not in BOT_NAMES:
        return name
    return gettext(bare) if bare == name else gettext("%(name)s (bot)") % {"name": gettext(bare)}
