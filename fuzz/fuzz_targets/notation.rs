//! No text panics the parser, no file panics the reader, and whatever a format accepts, gives or
//! shrinks to reads back as itself. Its plain form has one reading, and accepts the same.

#![no_main]

use bouton::harness::{FuzzFormat, Subject};
use bouton_format::{Sample, render};
use bouton_notation::plain_form;
use bouton_search::{
    Candidate, ReferenceProgram, Replay, Task, input_from_bytes, load, load_first_reading, task,
};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A line of this ends the format, and starts a file for it.
const SEPARATOR: &str = "\n--\n";
/// Shrinking a longer input would take the time of thousands of runs.
const LONGEST_SHRUNK: usize = 60;

libfuzzer_sys::fuzz_target!(|both: &str| {
    let (text, file) = both.split_once(SEPARATOR).unwrap_or((both, ""));
    let first = match load_first_reading(text, "format") {
        Ok(first) => first,
        Err(error) => return assert!(error.to_string().contains("help:")),
    };
    assert_eq!(text.parse::<FuzzFormat>().is_ok(), first.ambiguities.is_none());
    let plain = plain_form(&first.format);
    let format: FuzzFormat = plain.parse().unwrap_or_else(|error| panic!("{error}\n{plain}"));
    let echo = str::to_owned;
    let task =
        task(Arc::new(first.format), Some(ReferenceProgram::new(&echo, None, Duration::ZERO)));
    // The text itself serves as the bytes to draw from, so that a seed can be just a format.
    let own = render(task.format(), &input_from_bytes(task.format(), both.as_bytes()));
    accepts_the_same(&task, &plain, &[file, &own, &format.draw(both.as_bytes())]);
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
    let sample = Sample { input: clean.clone().into(), cases: reading.cases, answer: None };
    let failure = Replay::new(task, &candidate).judge(&sample, false).expect("UNJUDGED");
    assert!(failure.is_none(), "the file renders as other text: {failure:?}");
}

fn accepts_the_same(written: &Task, text: &str, files: &[&str]) {
    let plain = task(Arc::new(load(text, "plain", &[]).expect("it parsed once")), None);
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
