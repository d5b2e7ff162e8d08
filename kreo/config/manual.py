"""Writes the tables in docs/settings.md. Run it as `python -m kreo.config.manual`."""

import json
from itertools import groupby
from pathlib import Path

from kreo.config.reference import Description, describe_settings

PAGE = Path(__file__).resolve().parents[2] / "docs" / "settings.md"
_MARK = "<!-- The rest is written by `python -m kreo.config.manual`. -->"


def render_page(page: str) -> str:
    """The page, with fresh tables below its mark."""
    parts = [page.partition(_MARK)[0] + _MARK]
    by_section = groupby(describe_settings(), lambda one: (one.section, one.section_help))
    for (section, help_), settings in by_section:
        rows = ["| Setting | Default | Meaning |", "| --- | --- | --- |", *map(_row, settings)]
        parts += filter(None, (f"## {section}", help_, "\n".join(rows)))
    return "\n\n".join(parts) + "\n"


def _row(setting: Description) -> str:
    default = setting.default
    if setting.kind == "time" and isinstance(default, str):
        default = default.removesuffix(":00")
    remarks = (
        setting.help,
        setting.choices and f"One of {', '.join(f'`{one}`' for one in setting.choices)}.",
        setting.needs_restart and "Needs a restart.",
        setting.file_only and "Not on the Settings page.",
    )
    meaning = " ".join(remark for remark in remarks if remark)
    shown = "" if default is None else f"`{json.dumps(default)}`"
    return f"| `{setting.key}` | {shown} | {meaning} |"


if __name__ == "__main__":
    PAGE.write_text(render_page(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
