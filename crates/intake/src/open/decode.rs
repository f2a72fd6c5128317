//! Other encodings to UTF-8. Nothing is replaced with U+FFFD, which could merge two ids.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding};

use crate::problem::Problem;
use crate::question::Question;
use crate::text::clip;
use crate::warning;

/// What Excel saves a CSV in, by the language of its Windows.
const OFFERED: [(&str, &str); 7] = [
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("gbk", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("shift_jis", "Japanese"),
    ("euc-kr", "Korean"),
];

/// Some whole lines as far as they are UTF-8, and the question about the first that is not.
pub(crate) fn decode(bytes: &[u8], first_line: u64) -> (&str, Result<(), Problem>) {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return (text, Ok(()));
    }
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let above = &valid[..valid.rfind(['\r', '\n']).map_or(0, |end| end + 1)];
    let line = first_line + above.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;

    let is_separator = |byte: &u8| b"\r\n\t,;".contains(byte);
    let cell = bytes[above.len()..].split(is_separator).find(|cell| !cell.is_ascii());
    let mut question = Question::new(warning::ENCODING, "the text is not UTF-8; what is it?");
    for (label, language) in OFFERED {
        let encoding = Encoding::for_label(label.as_bytes());
        let read = encoding.zip(cell).and_then(|(encoding, cell)| {
            encoding.decode_without_bom_handling_and_without_replacement(cell)
        });
        if let Some(text) = read {
            let meaning = format!("{language}: {}", clip(&text, 40));
            question = question.answer(meaning, ["--encoding", label]);
        }
    }
    (above, Err(Question { line: Some(line), ..question }.into()))
}

/// Text in an encoding, or in that of its byte-order mark if it has one.
pub(super) struct Decoded<R> {
    source: BufReader<R>,
    /// `None` at the end, after which it must not be used.
    decoder: Option<Decoder>,
    ready: Cursor<String>,
    /// The line feeds so far.
    lines: usize,
}

impl<R: Read> Decoded<R> {
    pub(super) fn new(source: R, encoding: &'static Encoding) -> Self {
        let decoder = Some(encoding.new_decoder());
        Self { source: BufReader::new(source), decoder, ready: Cursor::default(), lines: 0 }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let (Some(decoder), []) = (&mut self.decoder, self.ready.fill_buf()?) {
            let bytes = self.source.fill_buf()?;
            let (mut text, last) = (String::with_capacity(3 * bytes.len() + 16), bytes.is_empty());
            let (result, used) =
                decoder.decode_to_string_without_replacement(bytes, &mut text, last);
            self.lines += memchr::memchr_iter(b'\n', text.as_bytes()).count();
            if let DecoderResult::Malformed(..) = result {
                let message = match decoder.encoding().name() {
                    "UTF-16LE" | "UTF-16BE" => {
                        "the UTF-16 text is cut short or corrupt; save it again as UTF-8".into()
                    }
                    name => format!("line {} is not {name}; check --encoding", self.lines + 1),
                };
                self.decoder = None;
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            self.source.consume(used);
            self.ready = Cursor::new(text);
            self.decoder.take_if(|_| last);
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::UTF_16LE;

    use super::*;

    #[test]
    fn utf16_survives_any_split() {
        let text = "T1 東京 😀\r\n";
        let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = units().flat_map(order).collect();
            for split in 0..bytes.len() {
                let reader = Decoded::new(bytes[..split].chain(&bytes[split..]), UTF_16LE);
                assert_eq!(io::read_to_string(reader).unwrap(), text);
            }
            assert!(io::read_to_string(Decoded::new(&bytes[..bytes.len() - 1], UTF_16LE)).is_err());
        }
    }

    #[test]
    fn text_ends_before_the_first_line_that_is_not_utf8() {
        let (text, rest) = decode(b"\xc3\xa9\r\n\r1,Zo\xeb\n\n\x80", 7);
        let question = rest.unwrap_err().question.clone().unwrap();
        assert_eq!((text, question.line), ("é\r\n\r", Some(9)));
        assert_eq!(question.answers[0].meaning, "Western European: Zoë");
    }
}
