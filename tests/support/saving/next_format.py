"""A later version of the program, whose format shouts every creature's name. It stands in for a real migration."""

from vtt.storage.campaign_file import database, migrations


def shout(connection):
    def rewrite(key, data):
        return {**data, "name": data["name"].upper()} if key[:1] == ("creatures",) else data

    migrations.rewrite_records(connection, rewrite)


def become_later_version(patch, *steps):
    """`patch` is a MonkeyPatch. Each step is the migration to one more format."""
    patch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS | dict(enumerate(steps, database.FORMAT)))
    patch.setattr(database, "FORMAT", database.FORMAT + len(steps))
