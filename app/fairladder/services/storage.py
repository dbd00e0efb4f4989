"""Opens the database that the settings name. Commands that need no more than that need not load the rest."""

from fairladder.db.database import Database
from fairladder.settings import Settings


def open_database(settings: Settings) -> Database:
    return Database.open(settings.data_dir, settings.database_url.get_secret_value() if settings.database_url else None)
