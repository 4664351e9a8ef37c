"""Tables as CSV, TSV and XLSX, in which text stays text."""

import io
from typing import TextIO

import pandas as pd


def inert(table: pd.DataFrame) -> pd.DataFrame:
    """Without control characters, which would break a row or act on a terminal."""
    text = [column for column in table if not pd.api.types.is_numeric_dtype(table[column])]
    cleaned = {
        column: table[column]
        .astype("str")
        .fillna("")
        .str.replace("[\\x00-\\x1f\\x7f-\\x9f]", " ", regex=True)
        for column in text
    }
    return table.assign(**cleaned)


def write_delimited(table: pd.DataFrame, file: TextIO, separator: str) -> None:
    table = inert(table)
    for column in table.select_dtypes("str"):
        # A spreadsheet would run such a cell as a formula.
        table[column] = table[column].mask(table[column].str.match(r" *[=+\-@]"), "'" + table[column])
    table.to_csv(file, sep=separator, index=False, float_format="%.6g", lineterminator="\n")


def as_csv(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    write_delimited(table, text, ",")
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(table: pd.DataFrame) -> bytes:
    content, options = io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}
    with pd.ExcelWriter(content, engine="xlsxwriter", engine_kwargs={"options": options}) as writer:
        sheet = writer.book.add_worksheet("lnclens")
        # Text in braces would become an array formula, whatever the options say.
        sheet.add_write_handler(
            str, lambda sheet, row, column, text, *style: sheet.write_string(row, column, text, *style)
        )
        cut = inert(table).apply(lambda column: column.str[:32_767] if column.dtype == "str" else column)
        cut.to_excel(writer, sheet_name="lnclens", index=False, freeze_panes=(1, 0))
    return content.getvalue()
