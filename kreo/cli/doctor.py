"""`kreo doctor`."""

import typer

from kreo.cli.output import say


def doctor() -> None:
    """Check each part of Kreo, and say how to fix what is wrong."""
    from kreo.cli.checks import run_checks
    from kreo.config.home import Home

    faults = 0
    for part, finding in run_checks(Home.find()):
        faults += finding.level == "FAULT"
        text = "\n".join(filter(None, [finding.text, finding.fix and f"Fix: {finding.fix}"]))
        say(f"{finding.level:<6}{part:<14}" + text.replace("\n", "\n" + " " * 20))
    if faults:
        say(f"\n{faults} {'fault needs' if faults == 1 else 'faults need'} fixing.")
        raise typer.Exit(1)
    say("\nNo faults.")
