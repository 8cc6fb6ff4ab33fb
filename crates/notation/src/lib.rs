//! Reads the text of a format: its layout, its constraints and its samples.
//!
//! ```text
//! speller -> lines, grammar -> fold -> layout -> plain -> resolve -> bounds
//!                                                   `-> print
//! ```

mod arithmetic;
mod bridges;
mod fold;
mod glued;
mod grammar;
mod kinds;
mod layout;
mod lines;
mod name;
mod outline;
mod plain;
mod print;
mod ratio;
mod resolve;
mod samples;
mod sentences;
mod speller;
mod spellings;
mod subscripts;
mod syntax;
mod two_rows;
mod warnings;

#[cfg(test)]
mod tests;

use bouton_format::{Format, FormatError, constrain};
use glued::spell_out_words;
use kinds::Kinds;
use lines::{Written, lines, parse_lines};
use name::Span;
use outline::refuse;
use plain::Rewriter;
use samples::{SAMPLE, after_heading, print_sample, read_samples};
use speller::{Spelled, Words};
use subscripts::Doubt;
use syntax::{Assertion, LayoutLine};

/// These limits bound the solver's time.
const MAX_NAMES: usize = 64;
const MAX_COMPARISONS: usize = 400;

/// `Input`, `prime p` and `𝑛` are names wherever the whole format can be read so.
pub fn parse(text: &str) -> Result<Format, FormatError> {
    let sample =
        lines(text, 0).find_map(|line| Some((line.start, after_heading(SAMPLE, text, &line)?)));
    let notation = &text[..sample.map_or(text.len(), |(start, _)| start)];
    let format = spell_and_read(notation, Words::AllNames)
        .or_else(|_| spell_and_read(notation, Words::SpelledOut));
    let with_samples = format.and_then(|mut format| {
        format.samples =
            sample.map_or(Ok(Vec::new()), |(_, start)| read_samples(&format, text, start))?;
        Ok(format)
    });
    with_samples.map_err(|error| error.in_text(text))
}

/// The notation as it was read, with one constraint a line, and the samples.
pub fn plain_form(format: &Format) -> String {
    format.samples.iter().fold(format.plain.clone(), |text, sample| text + &print_sample(sample))
}

/// All that it gives points into the source, and not into the spelled text.
fn spell_and_read(source: &str, words: Words) -> Result<Format, FormatError> {
    let mut spelled = Spelled::default();
    let format = parse_lines(source, &mut spelled, words).and_then(|it| read(&spelled.text, it));
    let in_source = |error: FormatError| {
        let span = spelled.origin(error.span());
        error.at(span)
    };
    let mut format = Format { text: source.to_owned(), ..format.map_err(in_source)? };
    let spans = format.variables.iter_mut().map(|it| &mut it.span);
    let spans = spans.chain(format.constraints.iter_mut().map(|it| &mut it.span));
    for span in spans.chain(format.answer_rules.iter_mut().map(|it| &mut it.span)) {
        *span = spelled.origin(span);
    }
    format.warnings.sort_by_key(|warning| warning.span().start);
    format.warnings.dedup();
    format.warnings = format.warnings.into_iter().map(|it| in_source(it).in_text(source)).collect();
    Ok(format)
}

fn read(text: &str, written: Written) -> Result<Format, FormatError> {
    let Written { layout, mut assertions, mut warnings } = written;
    let mut layout =
        fold::fold(layout, &Vec::from_iter(assertions.iter().flat_map(Assertion::names)))?;
    if layout.iter().all(|line| line.cells.is_empty() && line.headers.is_empty()) {
        let span = assertions.first().map_or(0..0, |first| first.span.clone());
        return refuse(
            &span,
            "there is no layout",
            "start with a line for each line of the input, such as `n k`",
        );
    } else if let Some(field) = layout.iter().flat_map(LayoutLine::fields).nth(MAX_NAMES) {
        return refuse(
            &field.name.span,
            format!("there are more than {MAX_NAMES} names"),
            "use an array, such as `a[9]`",
        );
    }
    warnings.extend(assertions.iter().flat_map(warnings::flattened_powers));
    warnings.extend(assertions.iter().flat_map(warnings::divided_sums));
    warnings.extend(warnings::lone_subscripts(&layout));
    let shifted_words = spell_out_words(&mut layout, &mut assertions)?;
    let kinds = Kinds::read(&mut assertions, &mut warnings)?;
    let folded = Folded { text, layout, assertions, kinds, shifted_words };

    // `a_k` is one element if `k` is a value, unless the format then makes no sense.
    let mut general = Vec::new();
    loop {
        let mut doubts = Vec::new();
        match folded.read(&general, &mut doubts) {
            Ok(mut format) => {
                format.warnings.extend(warnings);
                return Ok(format);
            }
            Err(error) => general.push(folded.blamed_doubt(doubts, &error).ok_or(error)?),
        }
    }
}

/// A format whose layout is plain, and whose constraints are still as they were written.
struct Folded<'a> {
    text: &'a str,
    layout: Vec<LayoutLine>,
    assertions: Vec<Assertion>,
    kinds: Kinds,
    shifted_words: Vec<String>,
}

impl Folded<'_> {
    fn read(
        &self,
        general: &[Doubt],
        doubts: &mut Vec<(Doubt, Span)>,
    ) -> Result<Format, FormatError> {
        let mut outline = layout::lay_out(self.text, &self.layout, &self.kinds)?;
        outline.shifted_words.clone_from(&self.shifted_words);
        let mut rewriter = Rewriter {
            outline: &outline,
            assertions: &self.assertions,
            general,
            doubts,
            warnings: Vec::new(),
        };
        let mut clauses = Vec::new();
        for assertion in &self.assertions {
            clauses.extend(
                rewriter.rewrite(assertion)?.into_iter().map(|it| (it, assertion.span.clone())),
            );
        }
        clauses.extend(bridges::bridges(&outline, &self.layout, &clauses));
        let (mut warnings, mut unsaid) = (rewriter.warnings, Vec::new());
        for assertion in &self.assertions {
            warnings.extend(warnings::rounded_bound(assertion, &outline));
            warnings.extend(warnings::subscripted_words(assertion, &outline));
        }
        for (clause, span) in &clauses {
            unsaid.extend(
                resolve::resolve(&mut outline, clause, span)?.into_iter().map(|list| (list, span)),
            );
            if outline.constraints.len() > MAX_COMPARISONS {
                return refuse(
                    span,
                    format!("there are more than {MAX_COMPARISONS} comparisons"),
                    "use an array",
                );
            }
        }
        let mut format =
            Format { plain: print::print(&outline, &self.layout, &clauses), ..outline.format };
        constrain(&mut format, outline.constraints)?;
        warnings.extend(
            unsaid
                .into_iter()
                .filter_map(|(list, span)| warnings::rule_on_one_row(&format, list, span)),
        );
        warnings.extend(warnings::bars_on_numbers(&format).chain(warnings::empty_lists(&format)));
        Ok(Format { warnings, ..format })
    }

    /// The doubt whose list is left without bounds, or whose bound cannot be on one element.
    fn blamed_doubt(&self, doubts: Vec<(Doubt, Span)>, error: &FormatError) -> Option<Doubt> {
        let mut fields = self.layout.iter().flat_map(LayoutLine::fields);
        let unbounded =
            fields.find(|field| field.name.span == *error.span()).map(|field| &field.name.text);
        let is_blamed = |(doubt, line): &(Doubt, Span)| {
            unbounded == Some(&doubt.name)
                || !doubt.is_equality && line.contains(&error.span().start)
        };
        doubts
            .into_iter()
            .filter(is_blamed)
            .map(|(doubt, _)| doubt)
            .min_by_key(|doubt| doubt.is_equality)
    }
}
