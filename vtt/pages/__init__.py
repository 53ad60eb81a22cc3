"""The pages that belong to both games: home, the rules and the credits."""
