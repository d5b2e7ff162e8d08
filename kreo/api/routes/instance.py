"""The running agent itself: letting a browser in, and stopping."""

from fastapi import APIRouter, Request

from kreo.api.access import access_for
from kreo.domain.value import Value

router = APIRouter()


class SignInLink(Value):
    url: str


@router.post("/api/sign-in-links")
async def create_sign_in_link(request: Request, quick: bool = False) -> SignInLink:
    """A link that signs one browser in, once. With `quick`, it leads to Quick ask."""
    return SignInLink(url=access_for(request).issue_link(quick=quick))


@router.post("/api/shutdown", status_code=204)
async def shut_down(request: Request) -> None:
    """Answers first, and then stops."""
    request.app.state.stopping.set()
