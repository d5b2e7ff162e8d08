"""Chat over HTTP and over the socket, against a real Kreo process."""

import json

import pytest
from support.fake_llama_server import Answer, FakeLlama
from support.process import KreoProcess
from websockets.sync.client import connect


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return FakeLlama(tmp_path_factory.mktemp("llama"))


@pytest.fixture(scope="module")
def kreo(tmp_path_factory, llama):
    with KreoProcess(tmp_path_factory.mktemp("kreo") / "home", model=llama.settings) as kreo:
        yield kreo


def open_socket(kreo):
    headers = {"Authorization": f"Bearer {kreo.token}"}
    return connect(f"ws://127.0.0.1:{kreo.port}/ws", additional_headers=headers, proxy=None)


def receive(socket, wanted):
    while (message := json.loads(socket.recv(timeout=30)))["type"] != wanted:
        pass
    return message


def test_a_second_client_catches_up_in_mid_reply_after_the_first_has_left(kreo, llama):
    llama.script(Answer("Once upon a time.", hold_after=1))
    with open_socket(kreo) as first:
        first.send(json.dumps({"type": "send", "text": "tell me a story", "request_id": "r1"}))
        accepted = receive(first, "accepted")
        assert (accepted["request_id"], receive(first, "delta")["text"]) == ("r1", "Once")
    attach = {"type": "attach", "conversation_id": accepted["conversation_id"]}
    with open_socket(kreo) as second:
        second.send(json.dumps(attach))
        snapshot = receive(second, "snapshot")
        assert [event["body"]["text"] for event in snapshot["events"]] == ["tell me a story"]
        llama.release()
        rest = "".join(receive(second, "delta")["text"] for _ in range(3))
        reply = receive(second, "event")["event"]
        assert snapshot["draft"]["text"] + rest == reply["body"]["text"] == "Once upon a time."
        second.send(json.dumps(attach | {"after": accepted["message_id"]}))
        snapshot = receive(second, "snapshot")
        assert (snapshot["events"], snapshot["draft"]) == ([reply], None)


def test_any_client_can_stop_a_reply_and_retry_it(kreo, llama):
    llama.script(Answer("Once upon a time.", hold_after=1), "A better story.")
    with open_socket(kreo) as socket:
        socket.send(json.dumps({"type": "send", "text": "tell me a story"}))
        chat = receive(socket, "delta")["conversation_id"]
        kreo.call("POST", f"/api/conversations/{chat}/stop")
        assert receive(socket, "event")["event"]["body"]["status"] == "stopped"
        socket.send(json.dumps({"type": "retry", "conversation_id": chat}))
        bodies = [receive(socket, "event")["event"]["body"] for _ in range(2)]
        assert (bodies[0]["kind"], bodies[1]["text"]) == ("retry", "A better story.")


def test_bad_messages_are_refused_and_the_socket_lives_on(kreo):
    send = {"type": "send", "request_id": "r2"}
    refusals = [
        ("not json", "Invalid JSON"),
        (b"\xff\x00", "Invalid JSON"),
        ("[" * 5000, "Invalid JSON"),
        ('{"type": "send", "text": "\\ud800"}', "Invalid JSON"),
        ('{"type": "dance"}', "dance"),
        (json.dumps(send | {"text": " "}), "empty"),
        (json.dumps(send | {"text": "x" * 100_001}), "100000"),
        (json.dumps(send | {"text": "hi", "conversation_id": "x"}), "no such conversation"),
    ]
    with open_socket(kreo) as socket:
        for raw, reason in refusals:
            socket.send(raw)
            refused = receive(socket, "refused")
            assert reason in refused["reason"]
        assert (refused["request_id"], refused["conversation_id"]) == ("r2", "x")


def test_http_chat_is_the_same_turn_and_counts_model_calls(kreo, llama):
    llama.script("Foxes are red.")
    before = kreo.call("GET", "/api/status")["model_calls"]
    asked = kreo.say("remind me to feed the ferret")
    chat = asked["conversation_id"]
    done = kreo.say("in 2 hours", chat)
    talk = kreo.say("tell me about foxes", chat)
    assert [(a["asks"], a["model_calls"]) for a in (asked, done, talk)] == [
        (True, 0),
        (False, 0),
        (False, 1),
    ]
    assert (talk["reply"], talk["sources"]) == ("Foxes are red.", [])
    assert kreo.call("GET", "/api/status")["model_calls"] == before + 1
    kreo.call("PATCH", f"/api/conversations/{chat}", {"title": "Animals"})
    assert [c["title"] for c in kreo.call("GET", "/api/conversations?q=ferret")] == ["Animals"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/api/chat", {"text": "x" * 100_001}, 422),
        ("POST", "/api/chat", {"text": ""}, 422),
        ("POST", "/api/chat", {"text": "hi", "conversation_id": "x"}, 404),
        ("GET", "/api/conversations/x/events", None, 404),
        ("GET", f"/api/conversations?offset={2**70}", None, 422),
        ("PATCH", "/api/conversations/x", {"title": "a"}, 404),
        ("PUT", "/api/permissions/fly", {"mode": "auto"}, 404),
        ("PUT", "/api/permissions/task.create", {"mode": "maybe"}, 422),
    ],
)
def test_bad_requests_get_a_reason(kreo, method, path, body, status):
    response = kreo.http.request(method, path, json=body)
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_a_permission_set_over_http_governs_the_turn(kreo):
    kreo.call("PUT", "/api/permissions/timer.create", {"mode": "deny"})
    modes = {row["action"]: row["mode"] for row in kreo.call("GET", "/api/permissions")}
    assert (modes["timer.create"], modes["task.create"]) == ("deny", "auto")
    assert "not allowed" in kreo.say("set a 5 minute timer")["reply"]
    assert kreo.call("GET", "/api/audit?limit=1")[0]["decision"] == "denied"
