//! The tools' shortcut through delimited text reads the rows that the grammar does.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [fast, plain] = intake::read_both_ways(text);
    assert_eq!(fast, plain);
});
