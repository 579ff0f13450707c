import pytest


@pytest.fixture(autouse=True)
def private_state_folder(tmp_path, monkeypatch):
    """Keeps default ledgers out of the user's home and away from other tests."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
