"""The database itself refuses to change or remove an event."""

from typing import Any

from django.db import connections

_TABLE = "audit_event"
_REFUSAL = "The record is append-only."
_SQLITE_CHANGES = {
    "audit_no_update": f"UPDATE ON {_TABLE}",
    "audit_no_delete": f"DELETE ON {_TABLE}",
    # INSERT OR REPLACE removes a row without firing the trigger on DELETE.
    "audit_no_replace": f"INSERT ON {_TABLE} WHEN EXISTS (SELECT 1 FROM {_TABLE} WHERE id = NEW.id)",
}
_CREATE = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS {name} BEFORE {change} BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
        for name, change in _SQLITE_CHANGES.items()
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}'; END $$",
        f"CREATE OR REPLACE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {_TABLE} "
        "FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse()",
    ],
}
_DROP = {
    "sqlite": [f"DROP TRIGGER IF EXISTS {name}" for name in _SQLITE_CHANGES],
    "postgresql": [f"DROP TRIGGER IF EXISTS audit_append_only ON {_TABLE}"],
}


def protect(using: str, **_signal: Any) -> None:
    """Runs after every `migrate`, since SQLite loses a table's triggers whenever a migration rebuilds it."""
    _execute(using, _CREATE)


def unprotect(using: str) -> None:
    _execute(using, _DROP)


def _execute(using: str, statements: dict[str, list[str]]) -> None:
    connection = connections[using]
    if _TABLE in connection.introspection.table_names():  # Not so after migrating another app alone, or backwards.
        with connection.cursor() as cursor:
            for statement in statements[connection.vendor]:
                cursor.execute(statement)
