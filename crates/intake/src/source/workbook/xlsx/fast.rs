//! For speed only: a cell in the spelling that nearly every program writes.
//!
//! Anything else is left to the XML parser, and a test holds the two equal.

use super::saved::{Saved, SavedKind, address};

/// Reads `<c r="A1" s="2" t="s"><v>3</v></c>`, with or without `s` and `t`, or the like with an
/// inline text. Returns the cell and what follows it.
#[inline]
pub(super) fn usual_cell(xml: &str) -> Option<(Saved<'_>, &str)> {
    let (place, rest) = word_after("<c r=\"", xml)?;
    let (style, rest) = word_after(" s=\"", rest).unwrap_or(("0", rest));
    let (kind, rest) = word_after(" t=\"", rest).unwrap_or(("-", rest));
    let (kind, (value, rest)) = match kind {
        "-" => (SavedKind::Unstated, between("><v>", "</v></c>", rest)?),
        "n" => (SavedKind::Number, between("><v>", "</v></c>", rest)?),
        "s" => (SavedKind::Shared, between("><v>", "</v></c>", rest)?),
        "inlineStr" => (SavedKind::Text, between("><is><t>", "</t></is></c>", rest)?),
        _ => return None,
    };
    let place = address(place).ok()?;
    let cell = Saved {
        line: place.line,
        position: place.position,
        kind,
        style: style.parse().ok()?,
        is_formula: false,
        value: Some(value.into()),
    };
    Some((cell, rest))
}

/// The letters and digits between `start` and a quote, and what follows.
#[inline]
fn word_after<'a>(start: &str, xml: &'a str) -> Option<(&'a str, &'a str)> {
    let xml = xml.strip_prefix(start)?;
    let (word, rest) = xml.split_at(xml.bytes().position(|byte| !byte.is_ascii_alphanumeric())?);
    Some((word, rest.strip_prefix('"')?))
}

/// A short text with nothing to unescape, and what follows `end`.
#[inline]
fn between<'a>(start: &str, end: &str, xml: &'a str) -> Option<(&'a str, &'a str)> {
    let xml = xml.strip_prefix(start)?;
    let is_special = |byte| matches!(byte, b'<' | b'&' | b'_' | b'\r');
    let (text, rest) = xml.split_at(xml.bytes().take(1024).position(is_special)?);
    Some((text, rest.strip_prefix(end)?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::cells::SavedCells;
    use super::super::fragment::Fragment;
    use super::*;

    fn read(xml: &str) -> Option<String> {
        let fragment = Fragment { xml: xml.into(), line_before: 0 };
        let mut cells = SavedCells::new(&fragment).ok()?;
        let mut row = Vec::new();
        let mut found = String::new();
        while let Some(line) = cells.next_row(&mut row).ok()? {
            for cell in &row {
                found +=
                    &format!("{:?}", (line, cell.position, cell.kind, cell.style, cell.result()));
            }
        }
        Some(found)
    }

    #[test]
    fn the_usual_spellings_take_the_shortcut() {
        for (xml, kind, style, value) in [
            (r#"<c r="B3"><v>1.5</v></c>"#, SavedKind::Unstated, 0, "1.5"),
            (r#"<c r="B3" s="2" t="n"><v>1.5</v></c>"#, SavedKind::Number, 2, "1.5"),
            (r#"<c r="B3" t="s"><v>7</v></c>"#, SavedKind::Shared, 0, "7"),
            (r#"<c r="B3" t="inlineStr"><is><t>Ann</t></is></c>"#, SavedKind::Text, 0, "Ann"),
        ] {
            let (cell, rest) = usual_cell(xml).unwrap();
            assert_eq!((cell.line, cell.position, rest), (3, 1, ""), "{xml}");
            assert_eq!((cell.kind, cell.style, cell.result()), (kind, style, Some(value)), "{xml}");
        }
    }

    /// The comparison below would pass if both sides failed, or both took the shortcut.
    #[test]
    fn a_second_space_leaves_a_cell_to_the_parser() {
        let xml = r#"<c  r="B3"><v>1.5</v></c>"#;
        assert!(usual_cell(xml).is_none());
        assert_eq!(
            read(&format!("<row>{xml}</row>")).unwrap(),
            r#"(3, 1, Unstated, 0, Some("1.5"))"#
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn gives_what_the_parser_gives(
            attributes in r#"r="[AZb]{1,3}[0-9]{1,2}"( s="[0-9x]{0,2}")?( t="(n|s|str|b|inlineStr|-|)")?"#,
            value in "([0-9. é>\r\n]|&amp;|_x0041_){0,4}",
            is_inline: bool,
            gap in " ?",
        ) {
            let content = if is_inline { format!("<is><t>{value}</t></is>") } else { format!("<v>{value}</v>") };
            let usual = format!("<row><c {attributes}>{content}</c>{gap}<c><v>1</v></c></row>");
            prop_assert_eq!(read(&usual), read(&usual.replace("<c r", "<c  r")));
        }
    }
}
