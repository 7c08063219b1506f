//! The small JSON reader takes and refuses what `serde_json` does.

use std::collections::BTreeMap;

use glassmind::save::{from_json, to_json};
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
enum Shape {
    Dot,
    Named(String),
    Pair(u8, i32),
    Sized { size: f64 },
    Group(Vec<Shape>),
}

#[derive(Debug, PartialEq, Deserialize)]
struct Sample {
    shapes: Vec<Shape>,
    names: BTreeMap<u32, Option<String>>,
    flags: (bool, ()),
    #[serde(default)]
    absent: Vec<u64>,
}

const SAMPLE: &str = r#" { "shapes": ["Dot", {"Dot": null}, {"Named": "é\n\u00e9\ud83d\ude00"}, {"Pair": [255, -1]},
  {"Sized": {"size": -1.5e-3}}, {"Group": [{"Group": []}, "Dot"]}], "unknown": [{"a": 1}],
  "names": {"1": null, "20": "b"}, "flags": [true, null] } "#;

#[test]
fn a_sample_with_any_one_mark_added_changed_or_lost_reads_alike() {
    assert_eq!(from_json::<Sample>(SAMPLE).unwrap().shapes.len(), 6);
    for (at, old) in SAMPLE.char_indices() {
        let (before, rest) = SAMPLE.split_at(at);
        for new in ["", ",", ":", "\"", "[", "]", "{", "}", "7", "-", "n", "é"] {
            for after in [rest, &rest[old.len_utf8()..], ""] {
                let text = format!("{before}{new}{after}");
                let peer = serde_json::from_str::<Sample>(&text).ok();
                // It also takes a number that JSON spells otherwise, such as `.5` or `+1`.
                let is_loose = ["-.5", "1.e"].iter().any(|it| text.contains(it)) && peer.is_none();
                assert!(is_loose || from_json(&text).ok() == peer, "{text}");
            }
        }
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let refusal = |text: &str| from_json::<Shape>(text).unwrap_err();
    assert_eq!(refusal("{\n\"Pair\": [1 2]}"), "expected `,` at line 2 column 12");
    assert_eq!(refusal("{\"Group\": ["), "expected `{`, but the text ends at line 1 column 12");
    assert!(refusal(&"{\"Group\":[".repeat(100_000)).starts_with("it is nested too deeply"));
}

#[test]
fn numbers_come_back_exactly_by_either_reader() {
    let numbers = [0.1 + 0.2, -0.0, 1.0, 1e16, 1e-5, f64::MAX, f64::MIN_POSITIVE, 5e-324];
    let text = to_json(&numbers);
    for read in [from_json::<[f64; 8]>(&text).unwrap(), serde_json::from_str(&text).unwrap()] {
        assert_eq!(read.map(f64::to_bits), numbers.map(f64::to_bits), "{text}");
    }
    assert!(from_json::<f64>("1e999").is_err());
}

#[test]
fn fields_may_stand_in_any_order_but_only_once() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Record {
        first: u8,
        maybe: Option<Shape>,
        last: Vec<u8>,
    }
    let read = from_json::<Record>;
    let record = Record { first: 1, maybe: None, last: vec![2] };
    assert_eq!(read(r#"{"last": [2], "other": 0, "first": 1}"#).unwrap(), record);
    let refusal = |text| read(text).unwrap_err();
    assert_eq!(refusal(r#"{"first": 1}"#), "missing field `last` at line 1 column 12");
    assert_eq!(refusal(r#"{"last": [x], "first": 1}"#), "expected a value at line 1 column 11");
    assert!(
        refusal(r#"{"last": [], "last": [], "first": 1}"#).starts_with("duplicate field `last`")
    );
    assert!(
        refusal(r#"{"first": 1, "last": [], "first": 1}"#).starts_with("duplicate field `first`")
    );
}
