//! No text panics the parser, no file panics the reader, and whatever a format accepts, gives or
//! shrinks to reads back as itself. Its plain form accepts the same.

#![no_main]

use bouton::harness::{FuzzFormat, Subject};
use bouton_format::Sample;
use bouton_notation::plain_form;
use bouton_search::{Candidate, ReferenceProgram, Replay, Task, load, task};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A line of this ends the format, and starts a file for it.
const SEPARATOR: &str = "\n--\n";
/// Shrinking a longer input would take the time of thousands of runs.
const LONGEST_SHRUNK: usize = 60;

libfuzzer_sys::fuzz_target!(|both: &str| {
    let (text, file) = both.split_once(SEPARATOR).unwrap_or((both, ""));
    let format = match text.parse::<FuzzFormat>() {
        Ok(format) => format,
        Err(error) => return assert!(error.to_string().contains("help:")),
    };
    let echo = str::to_owned;
    let loaded = Arc::new(load(text, "format", &[]).expect("it parsed once"));
    let task = task(loaded, Some(ReferenceProgram::new(&echo, None, Duration::ZERO)));
    // The text itself serves as the bytes to draw from, so that a seed can be just a format.
    agrees_with_its_plain_form(&task, &[file, &format.draw(both.as_bytes())]);
    // An echo need not meet a constraint on the answer.
    if !task.format().constrains_the_answer() {
        read_any_file(&task, file);
    }
    draw_and_shrink(&task, &format, both.as_bytes());
});

fn read_any_file(task: &Task, file: &str) {
    let Ok(reading) = task.read(file.as_bytes()) else { return };
    let clean = reading.clean;
    assert!(task.validate(clean.as_bytes()).is_ok(), "{clean:?} is not in the exact layout");
    let expects_clean_text = |_: &str| clean.clone();
    let candidate = Candidate::new(&expects_clean_text as &dyn Subject);
    let sample = Sample { input: clean.clone(), cases: reading.cases, answer: None };
    let failure = Replay::new(task, &candidate).judge(&sample, false).expect("UNJUDGED");
    assert!(failure.is_none(), "the file renders as other text: {failure:?}");
}

fn agrees_with_its_plain_form(written: &Task, files: &[&str]) {
    let text = plain_form(written.format());
    let plain = match load(&text, "plain", &[]) {
        Ok(plain) => task(Arc::new(plain), None),
        Err(error) => panic!("the plain form does not load: {error}"),
    };
    for file in files.iter().map(|file| file.as_bytes()) {
        assert_eq!(plain.validate(file).is_ok(), written.validate(file).is_ok(), "{text}");
    }
}

fn draw_and_shrink(task: &Task, format: &FuzzFormat, bytes: &[u8]) {
    let drawn = format.draw(bytes);
    assert_eq!(task.read(drawn.as_bytes()).expect("a drawn input is valid").clean, drawn);
    if drawn.len() <= LONGEST_SHRUNK {
        // An assertion within the program would only count as its crash.
        let invalid = OnceLock::new();
        let wrong_if_long = |input: &str| {
            if task.validate(input.as_bytes()).is_err() {
                invalid.get_or_init(|| input.to_owned());
            }
            (2 * input.len() > drawn.len()).to_string()
        };
        format.compare(bytes, &|_: &str| false.to_string(), &wrong_if_long).expect("UNJUDGED");
        assert_eq!(invalid.get(), None, "the shrinker tried an invalid input");
    }
}
