"""Classes of words that many phrases share. In a template they are the slots in capitals."""

from kreo.language.rules import Rule, Slots, phrase

_CLASSES: dict[str, Rule[object]] = {
    "MY": phrase("my|the|our"),
    "IT": phrase("it|that|this|that one|this one"),
    "MAKE": phrase(
        "set [me] [up]|make [me|up]|create|add|put [in|on|up|down]|schedule|start|place|get [me]",
        "give me|gimme|stick [in|on]|pop [in|on]|[i|i'll] (need|want)|i'd like|(can|could|may) i"
        " (have|get)",
        "initiate|have|setup|do|leave me|save|program|arrange|turn on|bung [in|on]|whack"
        " [in|on]|chuck"
        " [in|on]",
    ),
    "A": phrase(
        "(a|an|another|one more) [new|brand new|quick|little|second|repeating|recurring]|new"
    ),
    "PUT": phrase(
        "add|put|stick|pop|bung|chuck|throw|whack|shove|toss|include|place|insert|enter|append",
        "(put|write|jot|note|mark) down|write|jot|note|mark|save|slap|tack",
    ),
    "ONTO": phrase("to|on|onto|on to|in|into|in to"),
    "OFF": phrase("from|off|off of|out of|on|in"),
    "CALENDAR": phrase("calendar|calender|diary|agenda|schedule|planner|timetable"),
    "TODO_LIST": phrase(
        "(to do|todo|to dos|todos|task[s]|chore[s]|errand[s]|job[s]|things to do) list",
        "list of (things|tasks|chores|errands|jobs|to dos|todos|stuff) [[i (have|need)] to {DO}]",
        "todos|to dos|to do|todo|tasks|chores|errands|things to do",
        DO=phrase("do|complete|accomplish|get done|finish"),
    ),
    "REMOVE": phrase(
        "delete|remove|cancel|erase|scrap|bin|ditch|drop|dump|trash|scratch|nix|axe|kill|lose",
        "get (rid|shot) of|take (out|off|away|down)|throw (out|away)|wipe [out]|clear [out|up|off]",
        "call off|do away with|disregard|del|rm|discard|forget [about]|unset|unschedule|scrub"
        "|strike|zap|chuck|empty|nuke|purge|junk",
    ),
    "HALT": phrase("stop|end|disable|deactivate|(turn|switch|shut) off|quit|abort|discontinue"),
    "MOVE": phrase(
        "move|reschedule|change|shift|push|bump|postpone|delay|defer|switch|swap|put off|update",
        "rearrange|reset|slide|adjust|edit|alter|amend|kick|punt|bring|pull|put|set|rebook|shunt"
        "|knock|nudge|shove|drag|roll|rejig|redo",
    ),
    "DONE": phrase(
        "done|complete|completed|finished|sorted|handled|dealt with|taken care of|bought|paid"
    ),
    "I_HAVE": phrase("(i|we|i've|we've) [just|already|now|finally|also]|just|already|finally"),
    "MUST": phrase(
        "(i|we) [really|also|still] (need|have|want|ought) to|(i've|we've|i|we) got to",
        "(i|we) [really] (must|should|gotta)|i'm (supposed|meant|going) to|need to|must|gotta",
    ),
    "A_BIT": phrase("by|for|another|by another|for another"),
    "SHOW": phrase(
        "show [me]|list [out|off]|read [me] [out|back] [to me]|display|(give|get|tell) me [about]",
        "check|view|see|open|review|let me (see|hear|know) [about]|(bring|pull) up|recite|look at",
        "(go|run [me]|walk me|take me|talk me) (through|over)|print|find|look up|remind me"
        " (of|about)",
        "(i want|i need|i'd like) to (know|hear|see) [about]|i wanna (know|hear|see)|confirm",
        "do you know|inform me [of|about]|(can|could|may) i (see|hear|have|get)|repeat|say|share",
    ),
}


def wording(*templates: str, **slots: Rule[object]) -> Rule[Slots]:
    """A phrase that may use the classes, which are matched but left out of its value."""
    return phrase(*templates, **{**_CLASSES, **slots}).map(
        lambda said: {name: value for name, value in said.items() if not name.isupper()}
    )
