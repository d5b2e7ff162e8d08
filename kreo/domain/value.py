from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable data that is stored in the log or sent to clients."""

    # Fields with defaults are always sent, so the client's types need not treat them as optional.
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)
