//! Input that is valid in a tool's own format is always taken as that.

#![no_main]

#[path = "../../../agents-cli/src/read/detect.rs"]
mod agents;
#[path = "../../../bnkq-cli/src/read/detect.rs"]
mod bnkq;

use intake::Form;
use intake::layout::search;
use record_parse::{queue, sales};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let known = search::Known::new(&[], ["agent", "teller", "time", "value"].into_iter());
    let header = search::in_text(text, &known).map(|found| found.header);
    let mut log = queue::parse(text);
    let is_log = log.all(|record| record.is_ok()) && log.ended();
    let is_sales = sales::parse(text).all(|record| record.is_ok());
    assert!(matches!(bnkq::form(text, header.as_ref()), Ok(Form::Log)) || !is_log);
    assert!(matches!(agents::form(text, header.as_ref()), Ok(Form::Log)) || !is_sales);
});
