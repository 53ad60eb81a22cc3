from pathlib import Path

RECORD = Path(__file__).parents[1] / "fixtures/dice-record-1.json"


def test_verify_exits_with_its_verdict_and_writes_nothing(bearpit, tmp_path):
    forged = tmp_path / "forged.json"
    forged.write_bytes(RECORD.read_bytes().replace(b'"face": 6', b'"face": 1'))
    good, bad, missing = (bearpit("verify", path) for path in (RECORD, forged, "nowhere.json"))
    assert [one.returncode for one in (good, bad, missing)] == [0, 1, 2]
    assert "entry 2:" in bad.stdout
    assert "Traceback" not in missing.stderr
    assert not (tmp_path / "data").exists()
