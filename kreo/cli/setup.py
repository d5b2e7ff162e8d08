"""`kreo setup`."""

from typing import Annotated

import typer

from kreo.domain.errors import InvalidInputError

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing, and accept fallbacks.")]
MODEL_HELP = (
    "A name from `kreo model list`, owner/repository/file.gguf or owner/repository:Q4_K_M "
    "on Hugging Face, a link to one there, or a local GGUF file."
)


def setup(
    parts: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PART]...", help="model, embedder or voice. By default, all."),
    ] = None,
    yes: Yes = False,
    model: Annotated[str | None, typer.Option(help=MODEL_HELP)] = None,
) -> None:
    """Download the model with its engine, the embedder, and what voice needs."""
    import asyncio

    from kreo.cli.setup_steps import PARTS, run_setup

    for part in parts or ():
        if part not in PARTS:
            raise InvalidInputError(f"{part!r} is not a part. The parts are: {', '.join(PARTS)}.")
    if model is not None and parts and "model" not in parts:
        raise InvalidInputError("--model goes with the part `model`.")
    if not asyncio.run(run_setup(parts or list(PARTS), yes=yes, model=model)):
        raise typer.Exit(1)
