"""Query parameters that several routes share."""

from typing import Annotated

from fastapi import Query

_LARGEST_STORED_INTEGER = 2**63 - 1

Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=_LARGEST_STORED_INTEGER)]
Before = Annotated[int | None, Query(ge=0, le=_LARGEST_STORED_INTEGER)]
