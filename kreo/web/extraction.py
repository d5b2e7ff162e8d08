"""From a page's bytes to its title and main text. Only the worker imports this."""

from charset_normalizer import from_bytes
from trafilatura import extract, load_html
from w3lib.encoding import html_body_declared_encoding, html_to_unicode, http_content_type_encoding

#: For a page that names no encoding. Latin code pages can't be told apart, so only the commonest.
_UNDECLARED = ["utf_8", "cp1252", "cp1251", "koi8_r", "cp932", "euc_jp", "gb18030", "big5", "cp949"]
_PLAIN = ("text/plain", "text/markdown")
#: Menus, and what the user can't see on the page, are no part of what it says.
_HIDDEN = (
    "//nav | //template | //*[@hidden] | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[contains(translate(@style, ' ', ''), 'visibility:hidden')]"
)


def read_page(body: bytes, content_type: str) -> tuple[str, str]:
    """The text is empty if there is none to read."""
    named = http_content_type_encoding(content_type) or html_body_declared_encoding(body)
    _, text = html_to_unicode(content_type if named else _guess_content_type(body), body)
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


def _guess_content_type(body: bytes) -> str:
    # A page that was cut may end in half a character.
    whole = body[: body.rfind(b" ") + 1] if len(body) > 100_000 else body
    guess = from_bytes(whole or body, cp_isolation=_UNDECLARED).best()
    return f"text/html; charset={guess.encoding}" if guess else "text/html"
