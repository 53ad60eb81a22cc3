"""Campaigns to measure. Each module has a `make`, which `furnishing` calls with Django set up."""
