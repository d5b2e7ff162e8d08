"""The list skills, in the order that the grammar tries them.

Ticking an item off and moving it to another list are the task skills' work.
"""

from typing import Any

from kreo.skills.declaration import Skill
from kreo.skills.lists.adding import ADDING
from kreo.skills.lists.clearing import CLEARING, RENAMING
from kreo.skills.lists.removing import REMOVING
from kreo.skills.lists.showing import SHOWING

LIST_SKILLS: tuple[Skill[Any], ...] = (SHOWING, CLEARING, RENAMING, REMOVING, ADDING)
