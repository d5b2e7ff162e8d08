"""The HTTP routes, the socket and the guard in front of them."""
