"""Each limit, against a real server. With `-s -n 0` it prints how long each refusal took."""

import io
import json
import time
import zipfile
from contextlib import closing, suppress
from http.client import HTTPConnection

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.faults.factories import THOROUGH
from tests.server.conftest import Installations
from tests.server.processes import PATIENCE, Visitor

pytestmark = pytest.mark.slow

MB = 1024 * 1024
JSON = "application/json"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    installation = Installations(tmp_path_factory).with_people("sqlite")
    try:
        server = installation.serve()
        server.post("gm", "/campaigns", {"name": "Limits"})
        yield server
        assert "Internal Server Error" not in server.output
    finally:
        installation.stop_servers()


def send(server, path, body, kind=JSON, **headers):
    """A body that is an iterator goes in chunks. The server may answer before it has all been sent."""
    headers |= {"Authorization": f"Bearer {server.tokens['gm']}", "Content-Type": kind}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        began = time.perf_counter()
        with suppress(ConnectionError):
            connection.request("POST", f"/api/v1{path}", body, headers)
        response = connection.getresponse()
        answer = json.loads(response.read())
        print(f" {time.perf_counter() - began:.3f} s {response.status} {answer.get('message', '')}")
        return response.status, answer


def upload(content):
    return encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("spells", content)})


def swollen_workbook():
    plain, swollen = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    with (
        zipfile.ZipFile(plain) as old,
        zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name) + b" " * (101 * MB * name.endswith("sheet1.xml")))
    return swollen.getvalue()


@pytest.mark.parametrize(
    ("path", "body", "limit"),
    [
        ("characters", {"name": "x" * 121}, "120"),
        ("characters", {"name": "Mika", "notes": "x" * 20_001}, "20,000"),
        ("characters", {"name": "Mika", "sorcery": {"hp_max": 10_000}}, "9,999"),
        ("roll", {"dice": "2d6+100"}, "99"),
        ("roll", {"dice": "101d6"}, "100 dice"),
        ("advance", {"days": 10**15}, "1,000,000"),
        ("roll", {"dice": json.loads("[" * 32 + "]" * 32)}, "32 deep"),
    ],
    ids=["name", "text", "amount", "modifier", "dice", "days", "depth"],
)
def test_a_value_past_its_limit_is_refused_by_name(server, path, body, limit):
    status, answer = send(server, f"/campaigns/1/{path}", json.dumps(body))
    assert status == 422
    assert limit in answer["message"]


@pytest.mark.parametrize("chunked", [False, True], ids=["whole", "chunked"])
@pytest.mark.parametrize(
    ("path", "megabytes"),
    [("/campaigns/1/roll", 2), ("/campaigns/1/spells/import", 10), *[("/campaigns/import", 200)] * THOROUGH],
)
def test_a_body_past_its_limit_is_refused_by_name(server, path, megabytes, chunked):
    length = {} if chunked else {"Content-Length": (megabytes + 1) * MB}
    status, answer = send(server, path, (b" " * MB for _ in range(megabytes + 1)), **length)
    assert status == 413
    assert f"{megabytes} MB" in answer["message"]


def test_a_campaign_file_is_refused_by_its_length_alone(server):
    status, answer = send(server, "/campaigns/import", b"", **{"Content-Length": 201 * MB})
    assert (status, "200 MB" in answer["message"]) == (413, True)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"name\n" + b"".join(b"Spell %d\n" % row for row in range(20_001)), "20,000"),
        (swollen_workbook, "100 MB"),
    ],
    ids=["rows", "unpacked"],
)
def test_a_spell_list_past_its_limit_is_refused_by_name(server, make, limit):
    status, answer = send(
        server, "/campaigns/1/spells/import?system=sorcery", upload(make()), MULTIPART_CONTENT
    )
    assert status in (413, 422)
    assert limit in answer["message"]


def test_a_body_in_chunks_is_read_whole(server):
    assert send(server, "/campaigns", iter([b'{"name": "In', b' pieces"}']))[1]["name"] == "In pieces"
    file = upload(b"name,gp\nAsh,1\nElm,2\n")
    path = "/campaigns/1/spells/import?system=sorcery"
    assert send(server, path, iter([file[:50], file[50:]]), MULTIPART_CONTENT)[1]["created"] == 2
    assert send(server, "/campaigns/1/roll", iter([]))[0] == 200


def test_too_many_fields_are_refused_by_name(server):
    fields = {f"field{number}": "1" for number in range(1_001)}
    visitor = Visitor(server)
    for answer in (
        visitor.submit("/login", **fields),
        server.call("gm", "GET", f"/campaigns?{'&'.join(fields)}"),
    ):
        assert (answer.status, "1,000 fields" in answer.text) == (413, True)
