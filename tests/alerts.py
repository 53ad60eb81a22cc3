"""What a page marks as waiting for its viewer. `browser/test_alerts.py` has what it then does."""

import re


def alerts(client, address):
    """The prompt and the words of each."""
    found = re.findall(r'<(\w+)[^<>]* data-alert="([^"]*)"[^>]*>(.*?)</\1>', client.get(address).text)
    return [(prompt, re.sub("<.*?>", "", words)) for _, prompt, words in found]


def words(client, address):
    return [said for _, said in alerts(client, address)]
