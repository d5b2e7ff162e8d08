from datetime import timedelta

import pytest
import time_machine
from support.api import ADDRESS, PORT, issue_link, open_api

from kreo.domain.clock import now


@pytest.fixture
def api(tmp_path):
    with open_api(tmp_path / "home") as client:
        yield client


def status_with(api, cookie):
    return api.get("/api/status", headers={"Cookie": cookie}).status_code


def sign_in(api):
    return api.get(issue_link(api)).headers["set-cookie"].partition(";")[0]


def test_a_link_signs_one_browser_in_once(api):
    link = issue_link(api)
    assert api.head(link).status_code == 401
    arrival = api.get(link)
    assert (arrival.status_code, arrival.headers["location"]) == (303, "/")
    attributes = arrival.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=strict", f"max-age={400 * 86400}"} <= set(attributes)
    assert api.get("/api/status").status_code == 200
    assert api.get(link).status_code == 303

    api.cookies.clear()
    again = api.get(link)
    assert again.status_code == 401
    assert "used or has expired" in again.text
    assert api.get("/api/status").status_code == 401


@pytest.mark.parametrize(("minutes", "status"), [(14, 303), (16, 401), (-5, 303), (-600, 401)])
def test_a_link_expires_by_the_wall_clock(api, minutes, status):
    link = issue_link(api)
    with time_machine.travel(now() + timedelta(minutes=minutes)):
        assert api.get(link).status_code == status


def test_the_cookie_outlasts_a_restart_but_not_a_new_token(tmp_path):
    home = tmp_path / "home"
    with open_api(home) as api:
        cookie = sign_in(api)
    with open_api(home) as api:
        assert status_with(api, cookie) == 200
    (home / "data" / "token").unlink()
    with open_api(home) as api:
        assert status_with(api, cookie) == 401


def test_the_cookie_and_the_token_are_different_secrets(api):
    name, _, value = sign_in(api).partition("=")
    token = api.owner["Authorization"].removeprefix("Bearer ")
    assert token not in value
    assert status_with(api, f"{name}={token}") == 401
    assert api.get("/api/status", headers={"Authorization": f"Bearer {value}"}).status_code == 401


def test_each_home_has_a_cookie_of_its_own(api, tmp_path):
    cookie = sign_in(api)
    with open_api(tmp_path / "other") as other:
        assert status_with(other, cookie) == 401
        assert sign_in(other).partition("=")[0] != cookie.partition("=")[0]


@pytest.mark.parametrize("damage", [b"", b"\n", b"abc", b"\xff\xfe\x00"])
def test_a_damaged_token_is_replaced_and_never_accepted(tmp_path, damage):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "token").write_bytes(damage)
    with open_api(tmp_path) as api:
        guess = {"Authorization": b"Bearer " + damage.strip(b"\n\x00")}
        assert api.get("/api/status", headers=guess).status_code == 401
        assert api.get("/api/status", headers=api.owner).status_code == 200


def test_a_browser_that_is_not_signed_in_is_told_how(api):
    page = api.get("/tasks")
    assert page.status_code == 401
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "kreo open" in page.text
    assert "set-cookie" not in page.headers


def test_localhost_leads_to_the_address_that_has_the_cookie(api):
    answer = api.get("/tasks", headers={"Host": f"localhost:{PORT}"})
    assert answer.headers["location"] == f"{ADDRESS}/tasks"
