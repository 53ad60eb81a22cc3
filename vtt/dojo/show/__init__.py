"""A duel as a spectacle. Everything here is worked out from the log, and changes nothing."""
