from support.web import web

__all__ = ["web"]
