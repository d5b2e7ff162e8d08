"""The OpenAPI document that the web client's types are generated from."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from kreo.api.app import create_routes
from kreo.api.messages import ClientMessage, ServerMessage

_SOCKET_MESSAGES: dict[str, tuple[TypeAdapter[Any], JsonSchemaMode]] = {
    "ClientMessage": (TypeAdapter(ClientMessage), "validation"),
    "ServerMessage": (TypeAdapter(ServerMessage), "serialization"),
}


def openapi_schema() -> dict[str, Any]:
    document = create_routes().openapi()
    schemas = document["components"]["schemas"]
    for name, (adapter, mode) in _SOCKET_MESSAGES.items():
        schema = adapter.json_schema(mode=mode, ref_template="#/components/schemas/{model}")
        schemas = schema.pop("$defs") | schemas | {name: schema}
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


if __name__ == "__main__":
    print(json.dumps(openapi_schema(), indent=2))
