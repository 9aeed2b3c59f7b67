import zipfile
from xml.sax.saxutils import escape

import pytest

from kmeans_clips.tables import read_file

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file, with `columns` as typed on the command line."""

    def read(content, columns="", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, columns=columns.split(",") if columns else (), **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    """Writes an xlsx file with one sheet for each keyword."""

    def workbook(**sheets):
        path = tmp_path / "book.xlsx"
        entries = links = ""
        with zipfile.ZipFile(path, "w") as archive:
            for n, (title, rows) in enumerate(sheets.items(), 1):
                entries += f'<sheet name="{title}" sheetId="{n}" r:id="r{n}"/>'
                links += link(f"r{n}", "worksheet", f"worksheets/sheet{n}.xml")
                archive.writestr(f"xl/worksheets/sheet{n}.xml", sheet_xml(rows))
            archive.writestr(
                "xl/workbook.xml",
                f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}">'
                f"<sheets>{entries}</sheets></workbook>",
            )
            root = link("r0", "officeDocument", "xl/workbook.xml")
            for part, body in {"xl/_rels/workbook.xml.rels": links, "_rels/.rels": root}.items():
                archive.writestr(part, f'<Relationships xmlns="{PACKAGE}">{body}</Relationships>')
        return path

    return workbook


def link(key, kind, target):
    return f'<Relationship Id="{key}" Type="{OFFICE}/{kind}" Target="{target}"/>'


def sheet_xml(rows):
    xml = ""
    for number, row in enumerate(rows, 1):
        xml += f'<row r="{number}">'
        for letter, value in zip("ABCDEFGH", row, strict=False):
            if isinstance(value, str):
                xml += f'<c r="{letter}{number}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
            elif value is not None:
                xml += f'<c r="{letter}{number}"><v>{value}</v></c>'
        xml += "</row>"
    return f'<worksheet xmlns="{MAIN}"><sheetData>{xml}</sheetData></worksheet>'
