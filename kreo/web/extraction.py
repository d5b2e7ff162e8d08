"""From a page's bytes to its title and main text. Only the worker imports this."""

from charset_normalizer import from_bytes
from trafilatura import extract, load_html
from w3lib.encoding import html_to_unicode

_PLAIN = ("text/plain", "text/markdown")
#: The user can't see these on the page, so they are no part of what it says.
_HIDDEN = (
    "//template | //*[@hidden] | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[contains(translate(@style, ' ', ''), 'visibility:hidden')]"
)


def read_page(body: bytes, content_type: str) -> tuple[str, str]:
    """The text is empty if there is none to read."""
    _, text = html_to_unicode(content_type or None, body, auto_detect_fun=_guess_encoding)
    if "\0" in text[:1024]:
        return "", ""
    if content_type.lower().startswith(_PLAIN):
        return "", text
    # trafilatura takes a fragment for something other than HTML.
    tree = load_html(text if "<html" in text[:1024].lower() else f"<html>{text}</html>")
    if tree is None:
        return "", ""
    title = tree.findtext(".//title") or tree.xpath("string(//h1)")
    for hidden in tree.xpath(_HIDDEN):
        if hidden.tag not in ("html", "body"):
            hidden.drop_tree()
    return title, extract(tree, include_comments=False) or ""


def _guess_encoding(body: bytes) -> str | None:
    # A page that was cut may end in half a character.
    whole = body[: body.rfind(b" ") + 1] if len(body) > 100_000 else body
    guess = from_bytes(whole or body).best()
    return guess.encoding if guess else None
