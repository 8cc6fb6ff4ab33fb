//! No text panics the parser, and whatever a format gives or shrinks to reads back as itself.

#![no_main]

use bouton::harness::FuzzFormat;
use bouton::internal::{load, task};
use std::sync::Arc;

/// Shrinking a longer input would take the time of thousands of runs.
const LONGEST_SHRUNK: usize = 60;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let format = match text.parse::<FuzzFormat>() {
        Ok(format) => format,
        Err(error) => return assert!(error.to_string().contains("help:")),
    };
    let task = task(Arc::new(load(text, "format", &[]).expect("it parsed once")), None);
    // The text itself serves as the bytes to draw from, so that a seed is just a format.
    let drawn = format.draw(text.as_bytes());
    assert_eq!(task.read(drawn.as_bytes()).expect("a drawn input is valid").clean, drawn);
    if drawn.len() <= LONGEST_SHRUNK {
        let wrong_if_long = |input: &str| {
            assert!(task.validate(input.as_bytes()).is_ok(), "shrunk to the invalid {input:?}");
            (2 * input.len() > drawn.len()).to_string()
        };
        format
            .compare(text.as_bytes(), &|_: &str| false.to_string(), &wrong_if_long)
            .expect("UNJUDGED");
    }
});
