from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.skills.declaration import Arguments

SEARCH_INTENT = "search"


class Lookup(Arguments):
    query: str = Field(default="", description="What to search the web for, in the user's words.")
    links: SkipJsonSchema[tuple[str, ...]] = ()
    """Pages to read in place of a search. The query is then a question about them, or empty."""
