"""The `serve` command, settings from the environment, and installing a clone's dependencies."""
