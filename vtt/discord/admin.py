from vtt.campaigns.admin import extensions

extensions.hub_sections.append("discord/section.html")
