"""The timer skills, in the order that the grammar tries them.

Cancelling, renaming and silencing a timer are the task skills' work.
"""

from typing import Any

from kreo.skills.declaration import Skill
from kreo.skills.timers.changing import CHANGING
from kreo.skills.timers.showing import SHOWING
from kreo.skills.timers.starting import STARTING

TIMER_SKILLS: tuple[Skill[Any], ...] = (CHANGING, SHOWING, STARTING)
