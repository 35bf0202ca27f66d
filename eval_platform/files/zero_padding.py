"""Numbers that an xlsx file shows with leading zeros: 7 in a cell formatted `000` is the id 007."""

import re
import zipfile
from xml.etree import ElementTree

_CELL = re.compile(r"([A-Z]+)(\d+)")


def column_number(letters: str) -> int:
    """From 1."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def padded_cells(book: zipfile.ZipFile, sheet_name: str) -> dict[tuple[int, int], int]:
    """The width that each such cell is padded to, by row and column from 0."""
    if not {"xl/styles.xml", "xl/workbook.xml"} <= set(book.namelist()):
        return {}
    styles = _part(book, "xl/styles.xml")
    codes = {node.get("numFmtId"): node.get("formatCode", "") for node in styles.iterfind("{*}numFmts/*")}
    widths = {
        str(index): len(code)
        for index, node in enumerate(styles.iterfind("{*}cellXfs/*"))
        if re.fullmatch("0{2,40}", code := codes.get(node.get("numFmtId"), ""))
    }
    if not widths:
        return {}
    cells = {}
    with book.open(_sheet_path(book, sheet_name)) as part:
        for _, node in ElementTree.iterparse(part):
            if node.get("s") in widths and (cell := _CELL.fullmatch(node.get("r", ""))):
                cells[int(cell[2]) - 1, column_number(cell[1]) - 1] = widths[node.attrib["s"]]
            node.clear()
    return cells


def _sheet_path(book: zipfile.ZipFile, name: str) -> str:
    sheet = next(
        node for node in _part(book, "xl/workbook.xml").iterfind("{*}sheets/*") if node.get("name") == name
    )
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(
        n.attrib["Target"] for n in _part(book, "xl/_rels/workbook.xml.rels") if n.get("Id") == link
    )
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _part(book: zipfile.ZipFile, name: str) -> ElementTree.Element:
    return ElementTree.fromstring(book.read(name))
