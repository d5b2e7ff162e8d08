import json
import re

from kreo.api.schema import openapi_schema


def test_the_schema_is_whole_and_needs_no_home(tmp_path):
    document = openapi_schema()
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))) <= set(schemas)
    assert "send" in schemas["ClientMessage"]["discriminator"]["mapping"]
    assert {"hello", "delta", "fired"} <= set(schemas["ServerMessage"]["discriminator"]["mapping"])
    assert list(tmp_path.iterdir()) == []


def test_each_operation_has_its_own_name():
    paths = openapi_schema()["paths"].values()
    names = [operation["operationId"] for path in paths for operation in path.values()]
    assert "get_status" in names
    assert len(names) == len(set(names))
