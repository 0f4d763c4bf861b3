"""How large the parts of a campaign may be. Each is far above real use, and is checked before memory is spent."""

MB = 1_000_000

RECORD_BYTES = 32 * MB
"""One note, creature, span or scene heading."""
CAMPAIGN_BYTES = 256 * MB
"""All records together, without history and pictures."""
RECORDS = 1_000_000
STEP_BYTES = 128 * MB
PICTURE_BYTES = 500 * MB
EXPORT_BYTES = 1_000 * MB
EXPORT_VALUES = 20_000_000
"""The most values in a JSON export that is read back."""


def megabytes(count: int) -> str:
    return f"{count / MB:,.0f} MB"
