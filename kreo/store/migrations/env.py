"""Alembic runs this. The connection, already in a transaction, comes from `kreo.store.upgrade`."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
