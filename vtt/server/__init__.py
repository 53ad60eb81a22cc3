"""From a bare clone to a listening server."""
