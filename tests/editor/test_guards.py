"""Who the editor's server lets in, and what it takes from them."""

import base64
import http.client
import json
import os
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from editing_page import opened
from support import posix_only, spawn, wait_until, word_list, write
from xword_cp.editor import server
from xword_cp.editor.routes import MAX_REQUEST_BYTES

WORDS = word_list("cat\ncow\nten\nwin\n")
POSTS = ["open", "draft", "save", "download", "stop", "advise", "fill", "begin", "design"]
POSTS += ["load", "score", "try", "preview", "repair"]


def request(address, path, body=None, **headers):
    """`path` is sent as it is, and follows the token unless it starts with a slash."""
    url = urlsplit(address)
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    connection = http.client.HTTPConnection(url.netloc, timeout=60)
    headers = {"x-turn": "1"} | {name.replace("_", "-"): x for name, x in headers.items()}
    path = path if path.startswith("/") else url.path + path
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.content = response.read()
    connection.close()
    return response


@pytest.fixture
def address(serve):
    return serve(WORDS, write("ring.txt", "0 0 0/0 * 0/0 0 0"))


@pytest.fixture
def document(address):
    return json.loads(request(address, "open", {}).content)["document"]


def test_it_listens_on_loopback_alone(monkeypatch, serve):
    def noting(*arguments):
        listeners.append(create(*arguments))
        return listeners[-1]

    create, listeners = socket.create_server, []
    monkeypatch.setattr(server.socket, "create_server", noting)
    port = urlsplit(serve(WORDS)).port
    assert [each.getsockname() for each in listeners] == [("127.0.0.1", port)]


def test_every_path_needs_the_token(address, serve):
    token = urlsplit(address).path
    assert request(address, "").status == request(address, "editor/main.js").status == 200
    for start in (
        "/",
        token[:-2] + "/",
        token[:-1] + "x/",
        "/%C3%A9/",
        urlsplit(serve(WORDS)).path,
    ):
        assert {
            request(address, start + name).status for name in ("", "editor/main.js", "trial")
        } == {403}
        assert {request(address, start + name, {}).status for name in POSTS} == {403}


def test_a_foreign_host_or_origin_is_refused(address):
    own, port = urlsplit(address).netloc, urlsplit(address).port
    assert request(address, "open", {}, Origin=f"http://{own}").status == 200
    assert request(address, "", Host=f"localhost:{port}").status == 200
    for host in (f"example.test:{port}", f"127.0.0.1.example.test:{port}", "127.0.0.1"):
        assert request(address, "", Host=host).status == 403
        assert request(address, "open", {}, Host=host, Origin=f"http://{host}").status == 403
    for origin in ("null", "http://example.test", f"http://127.0.0.1:{port + 1}"):
        assert request(address, "open", {}, Origin=origin).status == 403


def test_the_page_runs_only_its_own_scripts_and_in_no_frame(address):
    policy = request(address, "").getheader("Content-Security-Policy")
    assert "default-src 'self';" in policy and "frame-ancestors 'none'" in policy


def test_no_request_reaches_beyond_the_puzzles_folder(address, document):
    for path in ("../routes.py", "%2e%2e/routes.py", f".//{Path('ring.txt').resolve()}"):
        assert request(address, path).status == 404
    assert request(address, "download", {"document": document, "ending": "/../x"}).status == 400
    assert request(address, "begin", {"name": "ring.txt", "content": ""}).status == 400
    upload = {"name": "../up.txt", "content": base64.b64encode(b"cat").decode()}
    assert request(address, "begin", upload).status == 200
    assert request(address, "save", {"document": document, "file": "other.txt"}).status == 200
    assert request(address, "save", {"document": document, "name": "../up.txt"}).status == 400
    assert sorted(os.listdir()) == ["ring.txt", "ring.txt.draft.ipuz"]
    assert not Path("../up.txt").exists()


def test_requests_are_bounded(address, document):
    assert request(address, "draft", b"", Content_Length=str(MAX_REQUEST_BYTES + 1)).status == 413
    chunks = iter([b" " * MAX_REQUEST_BYTES, b"{}"])
    assert request(address, "draft", chunks).status == 413
    assert request(address, "begin", {"size": [10**6, 10**6]}).status == 400
    wide = base64.b64encode(b"0" * 61).decode()
    assert b"60 cells a side" in request(address, "begin", {"content": wide}).content


@pytest.mark.parametrize(
    "changes",
    [{"origin": 5}, {"origin": -1}, {"cells": []}, {"cells": 3}, {"settings": {"max_shared": 0}}],
)
def test_a_malformed_puzzle_is_refused_and_leaves_no_draft(address, document, changes):
    assert request(address, "draft", {"document": document | changes}).status == 400
    assert request(address, "draft", b"{").status == 400
    assert os.listdir() == ["ring.txt"]


def test_a_request_that_is_given_up_leaves_no_traceback(caplog):
    with server.serving(opened(), server.listen()) as address:
        url = urlsplit(address)
        half = http.client.HTTPConnection(url.netloc, timeout=60)
        half.request("POST", f"{url.path}advise", b"{", {"Content-Length": "9"})
        assert request(address, "").status == 200  # By now the server has begun to read it.
        half.close()
    assert "ClientDisconnect" not in caplog.text


def test_a_question_that_was_overtaken_gets_no_answer(address, document):
    answer = request(address, "advise", {"document": document}, x_number="5")
    assert json.loads(answer.content.splitlines()[-1])["verdict"]["fillable"]
    assert request(address, "advise", {"document": document}, x_number="4").content == b""


def test_a_new_question_cancels_the_old(serve, english):
    address = serve(english, write("open.txt", "/".join(["0" * 8] * 8)))
    document = json.loads(request(address, "open", {}).content)["document"]
    url, body = urlsplit(address), json.dumps({"document": document})
    old = http.client.HTTPConnection(url.netloc, timeout=60)
    old.request("POST", f"{url.path}advise", body, {"x-turn": "1"})
    assert json.loads((answers := old.getresponse()).readline())["status"] is None
    document["cells"][0] = list("qqqqqqq?")
    assert b'"fillable":false' in request(address, "advise", {"document": document}).content
    assert json.loads(answers.read().splitlines()[-1])["status"] == "interrupted"
    old.close()


@posix_only
def test_the_command_opens_the_browser_keeps_others_out_and_ends_at_ctrl_c(ring, cli):
    Path("browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    env = os.environ | {"BROWSER": f"{sys.executable} browser.py %s"}
    with spawn("editor", *ring, "--json", env=env) as editor:
        try:
            address = json.loads(editor.stdout.readline())["address"]
            wait_until(lambda: Path("opened").exists() and Path("opened").read_text() == address)
            assert "grid.txt is in use" in cli("editor", *ring).err
            taken = cli("editor", ring[0], "--port", urlsplit(address).port)
            assert (taken.code, "choose another --port" in taken.err) == (2, True)
        finally:
            editor.send_signal(signal.SIGINT)
    assert editor.returncode == 130
    assert sorted(os.listdir()) == ["browser.py", "grid.txt", "opened", "words.txt"]
