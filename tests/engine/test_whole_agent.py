"""The model as a child of a real `kreo run`."""

from support.engine import is_alive
from support.process import KreoProcess, wait_for


def await_model(kreo, state):
    def read():
        return kreo.http.get("/api/status").json()["model"]

    wait_for(lambda: read()["state"] == state)
    return read()


def test_the_model_dies_with_a_killed_kreo_and_one_runs_afterwards(tmp_path, fake):
    with KreoProcess(tmp_path / "Zoë Test 猫", model=fake.settings) as kreo:
        family = [await_model(kreo, "ready")["pid"], fake.launches[0]["pid"]]
        kreo.kill()
        wait_for(lambda: not any(map(is_alive, family)))
        kreo.start()
        await_model(kreo, "ready")
        assert [is_alive(launch["pid"]) for launch in fake.launches] == [False, True]
    wait_for(lambda: not is_alive(fake.launches[1]["pid"]))


def test_with_its_model_file_missing_kreo_serves_and_names_the_fix(tmp_path):
    with KreoProcess(tmp_path / "home", model={"path": str(tmp_path / "gone.gguf")}) as kreo:
        reason = await_model(kreo, "failed")["reason"]
    assert "gone.gguf is missing" in reason
    assert "kreo setup model" in reason
