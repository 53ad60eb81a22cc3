from vtt.accounts.models import Person
from vtt.api.tokens import authenticate, issue
from vtt.campaigns.models import Seat


def test_they_work_after_a_restore(home, empty, tmp_path):
    with home.entered():
        holders = [Person.objects.get(username="Galina"), Seat.objects.get(name="Olga")]
        secrets = [issue(holder, "My bot") for holder in holders]
    home.run("backup", tmp_path / "one.backup")
    elsewhere = empty()
    elsewhere.run("restore", tmp_path / "one.backup")
    with elsewhere.entered():
        tokens = [authenticate(f"Bearer {secret}") for secret in secrets]
        assert [token.person or token.seat for token in tokens] == holders
