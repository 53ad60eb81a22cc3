"""Django's admin, as the place where GMs prepare."""
