"""What the public log adds up to: the story so far, and each agent's service record."""
