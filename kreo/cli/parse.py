"""`kreo parse`: how Kreo would read each line, with no agent and no language model."""

import sys
from typing import Annotated

import typer


def parse(
    when: Annotated[
        bool, typer.Option("--when", help='Read times: {"text", "now"} gives {"at"}.')
    ] = False,
) -> None:
    """Try out sentences, changing nothing: each JSON line {"text"} gives {"intents"}."""
    import asyncio

    from kreo.cli.parse_lines import answer_intents, answer_times
    from kreo.config.configuration import Configuration
    from kreo.config.home import Home

    configuration = Configuration(Home.find())
    # JSON is UTF-8, whatever the console's code page.
    lines = sys.stdin.buffer if sys.stdin else ()
    if when:
        answer_times(lines, configuration.settings)
    else:
        asyncio.run(answer_intents(lines, configuration))
