"""Every skill, in the order that the grammar tries them."""

from typing import Any

from kreo.skills.declaration import Skill

SKILLS: tuple[Skill[Any], ...] = ()
