from typing import get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from kreo.config.settings import Section, Settings


def setting_fields(section: type[BaseModel] = Settings, prefix: str = "") -> dict[str, FieldInfo]:
    """Every setting by its dotted key."""
    fields: dict[str, FieldInfo] = {}
    for name, field in section.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        inner = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Section)]
        fields |= setting_fields(inner[0], f"{prefix}{name}.") if inner else {prefix + name: field}
    return fields
