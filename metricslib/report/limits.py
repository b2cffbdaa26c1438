"""The sizes past which the report refuses, before it has spent time or memory on them."""

from metricslib.locale import later, now, refusal

MAX_ROWS = 5_000_000
MAX_MODELS = 10
MAX_PREDICTIONS = 20_000_000  # Rows times models.
MAX_BYTES = 500_000_000  # A file, also once it is unpacked.
MAX_LINE_BYTES = 2_000_000
MAX_UPLOAD_BYTES = 10_000_000  # Jupyter's websocket takes 10 MiB in one message.
MAX_COLUMNS = 20_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 30_000_000  # The rectangle around a sheet's cells, which is held whole.
MAX_GRADES = 101
MAX_SLICES = 100


def check_size(rows: int, models: int = 1, columns: int = 1) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, later("rows", "limit")),
        (models, MAX_MODELS, later("models", "limit")),
        (rows * models, MAX_PREDICTIONS, later("predictions", "limit")),
        (columns, MAX_COLUMNS, later("columns", "limit")),
        (rows * columns, MAX_CELLS, later("cells", "limit")),
    ):
        if count > limit:
            raise refusal(
                "There are too many {what}: the limit is {limit:,}. Use only the columns that you "
                "need, or a random sample of the rows.",
                what=now(what),
                limit=limit,
            )


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise refusal(
            "The file, or what it unpacks to, is over the size limit of {limit} MB. Save only "
            "the columns that the report needs.",
            limit=MAX_BYTES // 10**6,
        )
