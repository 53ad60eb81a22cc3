"""Those who watch: Dojo TV, the stands, and moderation."""
