//! Holding a report to a reference, however the work is shared among threads.

use serde_json::Value;

use crate::Outcome;

/// Threads start after 16 blocks, so blocks must be small for a short input to meet them.
const SPLITS: [&str; 3] =
    ["--threads 1", "--threads 2 --block-size 50", "--threads 5 --block-size 333"];

/// The outcome of a command line, which must be the same at every split.
#[track_caller]
pub fn at_every_split(line: &str, run: impl Fn(&str) -> Outcome) -> Outcome {
    let [first, others @ ..] = SPLITS.map(|split| run(&format!("{line} {split}")));
    for (other, split) in others.iter().zip(&SPLITS[1..]) {
        assert_eq!(other, &first, "{line} {split}");
    }
    first
}

/// An object may have more fields than `expected`, and a fraction may differ in its last digits.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: &Value, place: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (key, expected) in expected {
                let place = format!("{place}.{key}");
                assert!(actual.contains_key(key), "{place} is missing");
                assert_holds(&actual[key], expected, &place);
            }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
                assert_holds(actual, expected, &format!("{place}[{index}]"));
            }
            assert_eq!(actual.len(), expected.len(), "the length of {place}");
        }
        (Value::Number(actual), Value::Number(expected)) => {
            let gap = actual.as_f64().unwrap() - expected.as_f64().unwrap();
            assert!(gap.abs() < 1e-9, "{place} is {actual}, not {expected}");
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

/// Zero over zero is NaN, which JSON writes as null.
pub fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

/// The distinct items, in order.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    std::collections::BTreeSet::from_iter(items).into_iter().collect()
}
