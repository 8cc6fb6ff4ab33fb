//! Takes the parsed lines through each step to a format. A faulty constraint is left out, so that
//! the faults of the others are found too.

use crate::ambiguity::{self, Ambiguity};
use crate::bridges::bridges;
use crate::fold::fold;
use crate::glued::spell_out_words;
use crate::kinds::Kinds;
use crate::layout::lay_out;
use crate::lines::Written;
use crate::name::{Name, Span, letter_runs};
use crate::outline::{Outline, refuse};
use crate::plain::Rewriter;
use crate::print::print;
use crate::resolve::resolve;
use crate::syntax::{Assertion, LayoutLine};
use crate::word_lines::{misplaced_spaces, set_least_lengths};
use bouton_format::{Format, FormatError, Kind, Rule, constrain, missing_bounds};

/// These limits bound the solver's time.
const MAX_NAMES: usize = 64;
pub(crate) const MAX_COMPARISONS: usize = 400;

/// What is wrong with a text. The spans are into its spelled form.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) faults: Vec<FormatError>,
    pub(crate) ambiguities: Vec<Ambiguity>,
    /// The lines that were left out for a fault.
    left_out: Vec<Span>,
}

impl Findings {
    pub(crate) fn leave_out(&mut self, line: &Span, fault: FormatError) {
        self.left_out.push(line.clone());
        self.faults.push(fault);
    }

    /// Whether a line that was left out may say what the name at this place is.
    fn may_be_described(&self, text: &str, name: &Span) -> bool {
        let name = Name::new(&text[name.clone()], name);
        let mut words = self.left_out.iter().flat_map(|line| letter_runs(&text[line.clone()]));
        words.any(|word| letter_runs(name.stem()).take(1).any(|it| it.eq_ignore_ascii_case(word)))
    }
}

/// Gives nothing if the faults leave no format that a sample could be checked against.
pub(crate) fn interpret(
    text: &str,
    written: Written,
    wider: Option<&Format>,
    findings: &mut Findings,
) -> Option<Format> {
    let Written { layout, mut assertions, comments } = written;
    findings.ambiguities.extend(ambiguity::as_written(text, &assertions));
    let (layout, mut outline) = match outline(text, layout?, &mut assertions, findings) {
        Ok(laid_out) => laid_out?,
        Err(fault) => {
            findings.faults.push(fault);
            return None;
        }
    };

    let mut rewriter = Rewriter::new(&outline, &assertions);
    let mut clauses = Vec::new();
    for assertion @ Assertion { span, .. } in &assertions {
        match rewriter.rewrite(assertion) {
            Ok(plain) => clauses.extend(plain.into_iter().map(|it| (it, span.clone()))),
            Err(fault) => findings.leave_out(span, fault),
        }
    }
    let guesses = rewriter.guesses;
    let bridges = bridges(&outline, &layout, &clauses);
    for (clause, span) in clauses.iter().chain(&bridges) {
        if let Err(fault) = resolve(&mut outline, clause, span) {
            findings.leave_out(span, fault);
        } else if outline.constraints.len() > MAX_COMPARISONS {
            let cause = format!("there are more than {MAX_COMPARISONS} comparisons");
            findings.leave_out(span, FormatError::new(span.clone(), cause, "use an array"));
            return None;
        }
    }
    clauses.retain(|(_, span)| !findings.left_out.contains(span));

    let written_ranges = bouton_format::written_ranges(&outline.format, &outline.constraints);
    set_least_lengths(&mut outline, &layout, wider);
    for fault in constrain(&mut outline.format, std::mem::take(&mut outline.constraints)) {
        findings.leave_out(&fault.span().clone(), fault);
    }
    let mut checks = ambiguity::Checks { text, outline: &outline, clauses };
    let mut on_names = checks.bars_on_numbers();
    on_names.extend(checks.lengths_with_no_lower_bound(&written_ranges));
    on_names.extend(checks.words_that_could_be_empty(&written_ranges, &layout));
    let mut unbounded = missing_bounds(&outline.format);
    let before = on_names.len() + unbounded.len();
    on_names.retain(|it| !findings.may_be_described(text, it.span()));
    unbounded.retain(|it| !findings.may_be_described(text, it.span()));
    let is_described = before == on_names.len() + unbounded.len();
    findings.faults.extend(unbounded);
    findings.ambiguities.extend(on_names);
    findings.ambiguities.extend(checks.ambiguities(&layout, &assertions, &guesses));

    let plain = print(&outline, &layout, &[checks.clauses, bridges].concat(), &comments);
    (is_described && has_all_its_elements(&outline.format))
        .then_some(Format { plain, ..outline.format })
}

/// The layout without its dots, and its variables. Gives nothing if a word has no alphabet.
fn outline(
    text: &str,
    layout: Vec<LayoutLine>,
    assertions: &mut Vec<Assertion>,
    findings: &mut Findings,
) -> Result<Option<(Vec<LayoutLine>, Outline)>, FormatError> {
    let mut layout = fold(layout, &Vec::from_iter(assertions.iter().flat_map(Assertion::names)))?;
    if layout.iter().all(|line| line.cells.is_empty() && line.headers.is_empty()) {
        let span = assertions.first().map_or(0..0, |first| first.span.clone());
        let fix = "start with a line for each line of the input, such as `n k`";
        return refuse(&span, "there is no layout", fix);
    } else if let Some(field) = layout.iter().flat_map(LayoutLine::fields).nth(MAX_NAMES) {
        let cause = format!("there are more than {MAX_NAMES} names");
        return refuse(&field.name.span, cause, "use an array, such as `a[9]`");
    }
    findings.ambiguities.extend(ambiguity::drop_lone_subscripts(&mut layout));
    let shifted_words = match spell_out_words(&mut layout, assertions) {
        Err(fault) if findings.may_be_described(text, fault.span()) => return Ok(None),
        shifted_words => shifted_words?,
    };
    let mut kinds = Kinds::default();
    assertions.retain_mut(|it| {
        kinds.read(it).map_err(|fault| findings.leave_out(&it.span, fault)).is_ok()
    });
    let outline = lay_out(text, &layout, &kinds)?;
    findings.faults.extend(misplaced_spaces(&outline, &layout));
    Ok(Some((layout, Outline { shifted_words, ..outline })))
}

/// A line that was left out may have left the copy of an element, and no rule to give it a value.
fn has_all_its_elements(format: &Format) -> bool {
    let rules = format.constraints.iter().filter(|it| matches!(it.rule, Rule::Element(_)));
    rules.count() == format.variables.iter().filter(|it| it.kind == Kind::Element).count()
}
