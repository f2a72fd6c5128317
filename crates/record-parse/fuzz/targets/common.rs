use std::fmt::Display;

use record_parse::Error;

/// A result as text. An error must lie within `input`.
pub fn shown(result: Result<impl Display, Error>, input: &[u8]) -> String {
    result.map(|record| record.to_string()).unwrap_or_else(|error| {
        let lines = 1 + input.iter().filter(|byte| b"\r\n".contains(byte)).count();
        assert!((1..=lines as u64).contains(&error.line()));
        assert!(error.text().get(error.span()).is_some());
        assert!(String::from_utf8_lossy(input).contains(error.text()));
        error.to_string()
    })
}
