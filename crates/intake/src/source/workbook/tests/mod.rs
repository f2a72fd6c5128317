//! Workbooks made here, and those among the fixtures, read to their ends.

mod against_calamine;
mod spellings;

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;
use crate::source::cell::Cell;

/// A cell's line and position, and the cell as `Debug` shows it.
type FoundCell = (u64, usize, String);

fn open(bytes: &[u8], sheet: Option<&str>) -> Result<Workbook, Problem> {
    WorkbookFile::load(Box::new(Cursor::new(bytes.to_vec())))?.open(sheet)
}

fn cells(book: &Workbook) -> Result<Vec<FoundCell>, Problem> {
    let mut pieces = book.pieces()?;
    let mut piece = Piece::default();
    let mut batch = Batch::default();
    while pieces.read(&mut piece)? {
        book.parse(&piece, &mut batch)?;
    }
    let rows = (0..batch.len()).map(|index| batch.stored(index));
    let cells =
        rows.flat_map(|(line, row)| row.filled().map(move |(at, cell)| found(line, at, cell)));
    Ok(cells.collect())
}

fn found(line: u64, position: usize, cell: Cell<&str>) -> FoundCell {
    (line, position, format!("{cell:?}"))
}

fn read(bytes: &[u8]) -> Result<Vec<FoundCell>, Problem> {
    cells(&open(bytes, None)?)
}

/// The XML inside the main elements of a workbook of one sheet.
#[derive(Clone, Copy, Default)]
struct Xlsx<'a> {
    rows: &'a str,
    after_rows: &'a str,
    strings: &'a str,
    styles: &'a str,
    settings: &'a str,
    /// Such as `x:`, for the sheet's elements.
    prefix: &'a str,
}

impl Xlsx<'_> {
    fn zip(self) -> Vec<u8> {
        let Self { rows, after_rows, strings, styles, settings, prefix } = self;
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |kind, target| {
            format!(
                r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let sheets = r#"<sheets><sheet name="S" sheetId="1" r:id="a"/></sheets>"#;
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{after_rows}</worksheet>");
        let sheet = sheet.replace('<', &format!("<{prefix}"));
        let sheet = sheet.replace(&format!("<{prefix}/"), &format!("</{prefix}"));
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "/xl/worksheets/s.xml")),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{kinds}">{settings}{sheets}</workbook>"#),
            ),
            ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
            ("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>")),
            ("xl/worksheets/s.xml", sheet),
        ] {
            let stored =
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            zip.start_file(name, stored).unwrap();
            zip.write_all(xml.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

fn number(value: f64) -> Cell<&'static str> {
    Cell::Number { value, sign: None }
}

#[test]
fn a_long_sheet_is_cut_only_between_rows() {
    let after_rows = r#"<mergeCells><mergeCell ref="B2:C4"/><mergeCell ref="A1:C1"/></mergeCells>
        <controls><from><row>7</row></from></controls>"#;
    for (prefix, row, text) in [
        ("", r#"<row r="N"><c r="AN" t="str"><v>é東</v></c><c r="BN"><v>N</v></c></row>"#, "é東"),
        ("x:", r#"<row r="N"><c t="str"><v>row r="1"</v></c><c><v>N</v></c></row>"#, "row r=\"1\""),
        ("x:", "<row >\n <c t='str'><v>東東東</v></c>\n <c><v>N</v></c>\n</row >\n", "東東東"),
        (
            "",
            r#"<row r="N"><c t="str"><v><![CDATA[</row><row r="1">]]></v></c><c><v>N</v></c></row>"#,
            r#"</row><row r="1">"#,
        ),
    ] {
        let lines = 1..=5000_u32;
        let rows: String = lines.clone().map(|line| row.replace('N', &line.to_string())).collect();
        let book =
            open(&Xlsx { rows: &rows, after_rows, prefix, ..Xlsx::default() }.zip(), None).unwrap();
        let expected = lines.flat_map(|line| {
            [found(line.into(), 0, Cell::Text(text)), found(line.into(), 1, number(line.into()))]
        });
        assert!(cells(&book).unwrap().into_iter().eq(expected), "{row}");
        assert_eq!(Vec::from_iter(book.merged()), [Merged { lines: 2..=4, positions: 1..=2 }]);
    }
}

#[test]
fn a_sheet_too_long_to_check_first_fails_its_checksum_at_the_end() {
    let row = format!("<row><c t=\"str\"><v>{}</v></c></row>", "a".repeat(1 << 19));
    let mut bytes = Xlsx { rows: &row.repeat(33), ..Xlsx::default() }.zip();
    let at = memchr::memmem::find(&bytes, b"aaaa").unwrap();
    bytes[at] = b'b';
    let book = open(&bytes, None).unwrap();
    assert!(cells(&book).unwrap_err().message.contains("`xl/worksheets/s.xml` is corrupt"));
}

#[test]
fn what_makes_no_sense_is_an_error() {
    let long = format!("<row><c t=\"str\"><v>{}</v></c></row>", "a".repeat(2 << 20));
    let wide = format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(600));
    let strings = &format!("<si><t>{}</t></si>", "a".repeat(30_000));
    for (rows, message) in [
        (r#"<row><c t="s"><v>1</v></c></row>"#, "`1` is no index of a text"),
        (r#"<row><c t="n"><v>x</v></c></row>"#, "`x` is no number"),
        (r#"<row><c r="1A"><v>1</v></c></row>"#, "`1A` is no address"),
        (r#"<row><c t="?"><v>1</v></c></row>"#, "unknown type"),
        ("<row><c><v>1</v></row><row><c><v>2</v></c></row>", "a cell has no end"),
        ("<row><c><v>a & b</v></c></row>", "reference not closed"),
        ("<row><c><v>&nbsp;</v></c></row>", "unknown entity"),
        ("<row><c><v>1</v></c></row><!--", "the sheet has no end"),
        (&long, "a cell longer than 1 MiB"),
        (&wide, "a row longer than 16 MiB"),
    ] {
        let problem = read(&Xlsx { rows, strings, ..Xlsx::default() }.zip()).unwrap_err();
        assert!(problem.fatal && problem.message.contains(message), "{problem}");
    }
}

#[test]
fn zeros_are_uncalculated_only_if_the_workbook_says_so_and_no_formula_has_a_result() {
    let asks = r#"<calcPr fullCalcOnLoad="1"/>"#;
    let never = Cell::Broken("a formula that was never calculated");
    for (settings, last, first) in [
        (asks, "<c><f>B1</f><v>0</v></c>", never),
        (asks, "<c><f>B1</f><v/></c>", never),
        (asks, "<c><f>B1</f><v>2</v></c>", number(0.0)),
        (asks, r#"<c t="str"><f>B1</f><v></v></c>"#, number(0.0)),
        ("<calcPr/>", "<c><f>B1</f><v>0</v></c>", number(0.0)),
    ] {
        let zeros = "<row><c><f>B1-B1</f><v>0</v></c><c><v>0</v></c></row>".repeat(1000);
        let rows = &format!("{zeros}<row>{last}</row>");
        let cells = read(&Xlsx { rows, settings, ..Xlsx::default() }.zip()).unwrap();
        assert_eq!(cells[..2], [found(1, 0, first), found(1, 1, number(0.0))], "{settings}{last}");
    }
}

#[test]
fn two_versions_of_a_style_take_one_place() {
    let styles = r#"<cellXfs><xf numFmtId="0"/><mc:AlternateContent>
        <mc:Choice Requires="hs"><xf numFmtId="14"/></mc:Choice>
        <mc:Fallback><xf numFmtId="14"/></mc:Fallback>
        </mc:AlternateContent><xf numFmtId="0"/></cellXfs>"#;
    let rows = r#"<row><c s="1"><v>45352</v></c><c s="2"><v>45352</v></c></row>"#;
    let date = Cell::Date(jiff::civil::date(2024, 3, 1).into(), None);
    let cells = read(&Xlsx { rows, styles, ..Xlsx::default() }.zip()).unwrap();
    assert_eq!(cells, [found(1, 0, date), found(1, 1, number(45_352.0))]);
}
