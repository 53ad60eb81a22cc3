"""The referee as GM. `duties` says what it has to do, `offers` what the players may, and `turns` does it."""
