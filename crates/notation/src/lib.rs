//! Reads the text of a format: its layout, its constraints and its samples.
//!
//! ```text
//! speller -> lines, grammar -> fold -> layout -> plain -> resolve -> bounds
//!                                                   `-> ambiguity, print
//! ```
//!
//! Each step gives a line one reading, by local rules. `ambiguity` then names the lines that have a
//! second, and [`parse`] refuses those.

mod alphabet;
mod ambiguity;
mod arithmetic;
mod bridges;
mod fold;
mod glued;
mod grammar;
mod interpret;
mod kinds;
mod layout;
mod lines;
mod mentions;
mod name;
mod outline;
mod parts;
mod plain;
mod print;
mod questions;
mod ratio;
mod resolve;
mod samples;
mod sentences;
mod speller;
mod spellings;
mod subscripts;
mod syntax;
mod two_rows;
mod word_lines;

#[cfg(test)]
mod tests;

pub use parts::{ascii, plain_layout, quoted_alphabet};
pub use print::quote;
pub use samples::has_a_heading;

use bouton_format::{Format, FormatError};
use interpret::{Findings, interpret};
use lines::parse_lines;
use questions::refuse_open_questions;
use samples::{first_sample, print_sample, read_samples};
use speller::Spelled;

/// A format in which each line has the first of its readings.
pub struct FirstReading {
    pub format: Format,
    /// The lines that have a second.
    pub ambiguities: Option<FormatError>,
}

impl FirstReading {
    /// The format, if this is its only reading.
    pub fn only(self) -> Result<Format, FormatError> {
        self.ambiguities.map_or(Ok(self.format), Err)
    }
}

pub fn parse(text: &str) -> Result<Format, FormatError> {
    first_reading(text)?.only()
}

pub fn first_reading(text: &str) -> Result<FirstReading, FormatError> {
    read(text, None)
}

/// Reads the notation of `own` with more constraints after it. The result has no samples.
pub fn narrow(own: &Format, text: &str) -> Result<Format, FormatError> {
    read(text, Some(own))?.only()
}

/// The notation as it was read, with one constraint a line, and the samples.
pub fn plain_form(format: &Format) -> String {
    format.samples.iter().fold(format.plain.clone(), |text, sample| text + &print_sample(sample))
}

/// An error has all the faults of the text, and its ambiguities too.
fn read(text: &str, own: Option<&Format>) -> Result<FirstReading, FormatError> {
    let sample = first_sample(text);
    let notation = &text[..sample.map_or(text.len(), |(heading, _)| heading)];
    refuse_open_questions(notation).map_err(|error| error.in_text(text))?;
    let (mut spelled, mut findings) = (Spelled::default(), Findings::default());
    let written = parse_lines(notation, &mut spelled, &mut findings);
    let format = interpret(&spelled.text, written, own, &mut findings);
    let mut format = format.map(|format| spelled.restore(format, notation));

    let in_source = |error: FormatError| error.map_spans(|span| spelled.origin(span));
    let mut faults = Vec::from_iter(findings.faults.into_iter().map(in_source));
    let samples = format.as_mut().zip(sample).map(|(it, (_, start))| read_samples(it, text, start));
    let [mismatches, mut ambiguities] = samples.unwrap_or_default();
    faults.extend(mismatches);
    format.iter_mut().for_each(|format| format.limit_spaces(own));
    let samples = own.or(format.as_ref()).map(Format::sample_inputs).unwrap_or_default();
    let open = findings.ambiguities.into_iter().filter_map(|it| it.unless_settled_by(&samples));
    // A constraint that is added does not change what the lines before it mean.
    let is_new =
        |it: &FormatError| own.is_none_or(|own| it.span().start >= own.text.trim_end().len());
    ambiguities.extend(open.map(in_source).filter(is_new));

    let join = |errors: Vec<FormatError>| {
        let mut errors = errors.into_iter();
        errors.next().map(|first| first.and(errors).in_text(text))
    };
    match format.filter(|_| faults.is_empty()) {
        Some(format) => Ok(FirstReading { format, ambiguities: join(ambiguities) }),
        None => Err(join([faults, ambiguities].concat()).expect("only a fault leaves no format")),
    }
}
