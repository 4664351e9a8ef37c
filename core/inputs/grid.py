"""The cells of a delimited text file or a workbook, before any meaning is given to them."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from itertools import islice

from core.inputs.files import LARGEST_FILE, MOST_ROWS, UserFile, too_large

Grid = dict[int, list[str]]
"""Each row that has something in it, by its line number, less its empty last cells."""

_SEPARATORS = "\t;,| "
_SPARE_ROWS = 20
_MOST_CELLS = 20_000_000


def read_grid(file: UserFile) -> Grid:
    grid = _from_workbook(file) if file.content.startswith(b"PK\x03\x04") else _from_text(file)
    if not grid:
        raise file.problem("is empty. Choose a file with something in it")
    return grid


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _from_text(file: UserFile) -> Grid:
    text = re.sub(r'\A"?sep=."?.*', "", file.text())
    if next(islice(re.finditer(r"(?m)^[^\w\n]*\w", text), MOST_ROWS + _SPARE_ROWS, None), None):
        raise file.too_many_rows()
    reader = csv.reader(io.StringIO(text), delimiter=_separator(text), skipinitialspace=True)
    grid, line = {}, 1
    try:
        for cells in reader:
            if reader.line_num > line + 20 or (
                reader.line_num > line and '"' not in text.split("\n", reader.line_num)[reader.line_num - 1]
            ):
                raise csv.Error
            if cells := _trimmed(cells):
                grid[line] = cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise file.problem(
            "has a quotation mark that is not closed, or a cell that is far too long. Correct it", line
        ) from error
    return grid


def _separator(text: str) -> str:
    """Of those that most lines have, the one that cuts them most evenly. Spaces are the last resort."""
    lines = [found[0][:20_000].strip(" ") for found in islice(re.finditer(r"(?m)^[^\w\n#]*\w.*", text), 200)]
    evenness = {}
    for separator in _SEPARATORS:
        widths = [len(next(csv.reader([line], delimiter=separator, skipinitialspace=True))) for line in lines]
        cut = Counter(width for width in widths if width > 1)
        if cut.total() > len(lines) / 2 or (separator != " " and min(widths[-2:], default=0) > 1):
            evenness[separator] = max(cut.values())
    if "\t" in evenness or not evenness:
        return "\t"
    return max(evenness, key=lambda separator: (separator != " ", evenness[separator]))


def _from_workbook(file: UserFile) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_workbook_size(file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names
        }
    except (zipfile.BadZipFile, zlib.error, RuntimeError, CalamineError) as error:
        raise file.problem(
            "is not a readable XLSX workbook. Unzip it, or save it again as XLSX or CSV"
        ) from error
    largest, *others = sorted(sheets, key=lambda name: -sheets[name].height * sheets[name].width)
    if rivals := [name for name in others if sheets[name].height > max(5, sheets[largest].height / 10)]:
        raise file.problem(
            f"has data on the sheets '{largest}' and '{rivals[0]}'. Save the one that you mean by itself"
        )
    rows = (
        _trimmed([_as_text(cell) for cell in row]) for row in sheets[largest].to_python(skip_empty_area=False)
    )
    return {line: cells for line, cells in enumerate(rows, 1) if cells}


def _check_workbook_size(file: UserFile) -> None:
    """A sheet is read as one rectangle, so a single far-off cell could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST_FILE:
            raise too_large(file.name)
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and (
                cells := re.findall(rb'c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(name))
            ):
                height = max(int(row) for _, row in cells)
                width = max(
                    sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
                    for column in {c for c, _ in cells}
                )
                if height > MOST_ROWS + _SPARE_ROWS:
                    raise file.too_many_rows()
                if height * width > _MOST_CELLS:
                    raise file.problem("has cells far outside its table. Delete them")


def _as_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
