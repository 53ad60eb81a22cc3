"""When storage fails: what caused it, what the visitor is told, and what is logged."""
