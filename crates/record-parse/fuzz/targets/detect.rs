//! Input that is valid in a tool's own format is always taken as that.

#![no_main]

#[path = "../../../agents-cli/src/detect.rs"]
mod agents;
#[path = "../../../bnkq-cli/src/detect.rs"]
mod bnkq;

use record_parse::{queue, sales};
use report_io::input::Kind;
use report_io::table::Header;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let header = Header::of_text(text, &["agent", "teller", "time", "value"].map(String::from));
    let mut log = queue::parse(text);
    let is_log = log.all(|record| record.is_ok()) && log.ended();
    let is_sales = sales::parse(text).all(|record| record.is_ok());
    assert!(matches!(bnkq::kind(text, header.as_ref()), Ok(Kind::Log)) || !is_log);
    assert!(matches!(agents::kind(text, header.as_ref()), Ok(Kind::Log)) || !is_sales);
});
