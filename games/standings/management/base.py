from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def require_site() -> None:
    """Stop with advice if the database is not migrated, before a query fails with a traceback."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            f"The site in {settings.DATA_DIR} is not set up for this version. "
            "Check XMAS_DATA_DIR, or run `xmas migrate` first."
        )
