//! Reads and prints the samples at the end of a format, each with its output if that is given.

use crate::ambiguity::blank_line_or_word;
use crate::lines::lines;
use crate::name::Span;
use bouton_format::{
    Format, FormatError, GivenAnswer, InvalidInput, Keep, ReadError, Sample, plain_text, read,
};

const SAMPLE: &str = "sample:";
const OUTPUT: &str = "output:";

/// Where the section starts, if the line begins with this heading.
fn after_heading(heading: &str, text: &str, line: &Span) -> Option<usize> {
    let written = text[line.clone()].trim_start_matches('\u{FEFF}').trim_start();
    let (word, rest) = written.split_at_checked(heading.len() - 1)?;
    let section = rest.strip_prefix([':', '：'])?;
    heading.trim_end_matches(':').eq_ignore_ascii_case(word).then(|| line.end - section.len())
}

/// For each such heading from `start` on, where its line starts and where its section does.
fn headings(heading: &str, text: &str, start: usize) -> impl Iterator<Item = (usize, usize)> {
    lines(text, start).filter_map(|line| Some((line.start, after_heading(heading, text, &line)?)))
}

/// Whether some line of the text would start a sample, or a sample's output.
pub fn has_a_heading(text: &str) -> bool {
    [SAMPLE, OUTPUT].iter().any(|heading| headings(heading, text, 0).next().is_some())
}

/// Where the line of the first sample's heading starts, and where that sample does.
pub(crate) fn first_sample(text: &str) -> Option<(usize, usize)> {
    headings(SAMPLE, text, 0).next()
}

/// Adds the samples that match the format. Gives the faults of the others, and the ambiguities.
pub(crate) fn read_samples(
    format: &mut Format,
    text: &str,
    mut start: usize,
) -> [Vec<FormatError>; 2] {
    let (mut faults, mut ambiguities) = (Vec::new(), Vec::new());
    if let Some(only) = with_headings_as_words(format, text, start) {
        format.samples.push(only);
        return [faults, ambiguities];
    }
    for (end, next) in headings(SAMPLE, text, start).chain([(text.len(), text.len())]) {
        match read_sample(format, &text[..end], start, &mut ambiguities) {
            Ok(sample) => format.samples.push(sample),
            Err(fault) => faults.push(fault),
        }
        start = next;
    }
    [faults, ambiguities]
}

/// Where a word may read `sample:` or `output:`, what looks like a heading can be part of an input.
/// Lines of free text could take in any heading, and so take none.
fn with_headings_as_words(format: &Format, text: &str, start: usize) -> Option<Sample> {
    let has_heading = |input: &str| input.contains(SAMPLE) || input.contains(OUTPUT);
    let is_free_text = (0..format.variables.len()).any(|id| format.has_spaces(id));
    let whole = read_input(format, text, start).ok();
    whole.filter(|sample| !is_free_text && has_heading(&sample.input.to_lowercase()))
}

fn read_sample(
    format: &Format,
    text: &str,
    start: usize,
    ambiguities: &mut Vec<FormatError>,
) -> Result<Sample, FormatError> {
    let Some((end, output)) = headings(OUTPUT, text, start).next() else {
        return read_input(format, text, start);
    };
    if let Some(whole) = with_headings_as_words(format, text, start) {
        return Ok(whole);
    }
    if let Some((line, after)) = headings(OUTPUT, text, output).next() {
        let fix = "start each input with a line `sample:`";
        return Err(FormatError::new(line..after, "this sample has an output already", fix));
    }
    let written = plain_text(&text[output..]);
    let after_the_heading = written.trim_start_matches([' ', '\t']);
    let answer = GivenAnswer {
        as_saved: None,
        text: after_the_heading.strip_prefix('\n').unwrap_or(after_the_heading).to_owned(),
        place: lines(&text[..output], 0).count().to_string(),
    };
    let mut sample = read_input(format, &text[..end], start)?;
    let last = start + text[start..end].trim_end_matches(['\r', '\n']).len();
    let trimmed = read_input(format, &text[..last], start);
    if let Some(shorter) = trimmed.ok().filter(|it| it.input != sample.input) {
        ambiguities.push(blank_line_or_word(&(end..output)));
        sample = shorter;
    }
    if let Some(rule) = format.unmet_answer_rule(Some(&answer.text)) {
        let fix = "a constraint on the answer must hold for the samples too";
        return Err(FormatError::new(end..output, format!("this output breaks `{rule}`"), fix));
    }
    Ok(Sample { answer: Some(answer), ..sample })
}

/// The sample's spacing is forgiven, but its lines must be the layout's.
fn read_input(format: &Format, text: &str, start: usize) -> Result<Sample, FormatError> {
    // The end of the heading's line is no blank line of the sample, and its space is no letter.
    let start = match lines(text, start).take(2).collect::<Vec<_>>()[..] {
        [ref heading, ref next] if text[heading.clone()].trim().is_empty() => next.start,
        _ => text.len() - text[start..].trim_start_matches([' ', '\t']).len(),
    };
    let read = |input: &str| read(format, input.as_bytes(), Keep::CleanText, &mut |_| Ok(()));
    // Where its blank lines cannot be empty words, they are only spacing.
    let filled =
        || lines(text, start).map(|line| &text[line]).filter(|line| !line.trim().is_empty());
    let reading = read(&text[start..])
        .or_else(|fault| read(&Vec::from_iter(filled()).join("\n")).map_err(|_| fault));
    let fault = match reading.map_err(ReadError::into_invalid) {
        Ok(reading) => match (reading.misplaced_break, reading.unread_line) {
            (None, None) => {
                return Ok(Sample {
                    input: reading.clean.into(),
                    cases: reading.cases,
                    answer: None,
                });
            }
            (Some(fault), _) => fault,
            (None, Some(line)) => InvalidInput::new(line, "values go on after the closing line"),
        },
        Err(fault) => fault,
    };
    let line = lines(text, start).nth(fault.line - 1).unwrap_or(start..start);
    let fix = "the layout and the constraints must describe the sample's input; its output follows a line `output:`";
    Err(FormatError::new(line, format!("the sample does not match: {}", fault.cause), fix))
}

/// A sample as it stands in a format.
pub(crate) fn print_sample(sample: &Sample) -> String {
    let output = sample.answer.as_ref().map(|GivenAnswer { text, .. }| {
        let is_ended = text.is_empty() || text.ends_with('\n');
        format!("{OUTPUT}\n{text}{}", if is_ended { "" } else { "\n" })
    });
    format!("{SAMPLE}\n{}{}", sample.input, output.unwrap_or_default())
}
