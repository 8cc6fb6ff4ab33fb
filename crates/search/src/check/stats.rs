//! Counts what came of the evaluations of a check.

use super::evaluation::{Counterexample, Evaluation, Invalid, Program};
use super::question::Expected;
use super::subject::Run;
use super::task::Task;
use crate::generate::{Family, describe};
use crate::report::{Basis, Coverage, Gap, NOTICEABLE, Report, Taken, counted, has_stray_blanks};
use bouton_format::{Format, Input, Number, render};
use rustc_hash::FxHashMap;
use std::time::Duration;

const BLANKS: &str =
    "Blanks at the end of a line or of the output were forgiven. A strict judge may refuse them.";
const UNJUDGED: &str = "The interactor wrote to its output file, and nothing judged that. If the problem \
                        has a checker, give it with --checker.";
const MAY_HANG: &str = "The time ended before all the cases of that input were tried again, so it may \
                        hang on one of them. A longer --duration would tell.";
/// An answer that is nearly always given is a short one, and comes among the first.
const ANSWERS_COUNTED: usize = 1000;
const LONGEST_COUNTED: usize = 1000;
/// Keeps the memory of a long search bounded.
const MAX_UNANSWERED: usize = 200_000;

#[derive(Default)]
pub(super) struct Stats {
    pub(super) report: Report,
    /// Set for a program that is slow only over very many cases.
    pub(super) max_cases: Option<usize>,
    /// The time ended before the cases of such a slow input were all tried in smaller ones.
    pub(super) may_hang: bool,
    /// An input was drawn, but the time ended before its turn.
    pub(super) was_cut_short: bool,
    /// Cases that had no answer, and that the program was not run on either.
    pub(super) not_run: u64,
    /// What each input has added to `unjudged` and to `not_run`, since it may be tried again.
    unanswered: FxHashMap<u64, [u64; 2]>,
    answers: FxHashMap<String, u64>,
    answers_given: u64,
    /// Cases whose answers break a constraint of the format.
    pub(super) excluded: u64,
    forgave_blanks: bool,
    /// An interactor wrote something for a checker, and there is none.
    left_a_file_unjudged: bool,
    /// The first input for which the reference printed nothing.
    pub(super) answered_with_nothing: Option<String>,
    /// An output that is not empty has passed. Against empty answers, only a checker that needs
    /// none allows that.
    pub(super) has_passed_text: bool,
    /// The CPU time of the report's slowest input.
    slowest: Duration,
    pub(super) refused: u64,
    /// The first that the validator refused, and the latest short one.
    pub(super) refused_inputs: Vec<String>,
}

/// Without a label such as `Case #2:`, which would make every answer look new.
fn without_label(answer: &str) -> &str {
    let is_label =
        |text: &str| text.starts_with(char::is_alphabetic) && text.ends_with(char::is_numeric);
    answer
        .split_once(':')
        .filter(|(label, _)| is_label(label))
        .map_or(answer, |(_, rest)| rest.trim())
}

impl Stats {
    pub(super) fn record(
        &mut self,
        format: &Format,
        input: &Input,
        program: Program,
        evaluation: &Evaluation,
    ) {
        match (program, evaluation) {
            (_, Evaluation::Failed(found)) => self.record_failure(format, found),
            (_, Evaluation::Inspected { is_finished: true }) => {
                self.cover(format, input, |name| &mut name.inspected);
            }
            (Program::Checked(_), _) | (_, Evaluation::Inspected { .. }) => {}
            (_, Evaluation::Passed(expected, run)) => {
                let (answer, printed) = (expected.text.as_bytes(), &run.outcome.stdout);
                self.forgave_blanks |=
                    printed != answer && has_stray_blanks(printed) && !has_stray_blanks(answer);
                self.left_a_file_unjudged |=
                    run.outcome.dialogue.as_ref().is_some_and(|it| !it.unjudged.is_empty());
                self.has_passed_text |=
                    expected.basis == Basis::Reference && !printed.trim_ascii().is_empty();
                self.compared(format, input, expected);
            }
            (_, Evaluation::Unanswered(_, run)) => self.unjudged(format, input, run.is_some()),
            (_, Evaluation::Invalid(Invalid::Excluded(..))) => {
                self.excluded += input.counted_cases(format);
            }
            (_, Evaluation::Invalid(_)) => self.refused(format, input),
        }
    }

    pub(super) fn record_failure(&mut self, format: &Format, found: &Counterexample) {
        match &found.expected {
            _ if found.needs_checks => {}
            Some(expected) => self.compared(format, &found.input, expected),
            None => self.unjudged(format, &found.input, true),
        }
    }

    /// Keeps the input in words, if no cold run has been slower.
    pub(super) fn time(
        &mut self,
        format: &Format,
        input: &Input,
        family: Option<&Family>,
        run: &Run,
    ) {
        if run.cold_time.is_some() && run.usage.cpu > self.slowest.max(NOTICEABLE) {
            let attack =
                family.and_then(Family::attack).map(|it| format!("; it holds {}", it.name));
            let words = describe(format, input) + &attack.unwrap_or_default();
            (self.slowest, self.report.slowest_input) =
                (run.usage.cpu, Some(words).filter(|it| !it.is_empty()));
        }
    }

    pub(super) fn limit_cases(&mut self, most: usize) {
        self.max_cases = Some(self.max_cases.map_or(most, |known| known.min(most)));
    }

    fn unjudged(&mut self, format: &Format, input: &Input, was_run: bool) {
        if was_run {
            self.ran(format, input);
        }
        self.cover(format, input, |name| &mut name.unanswered);
        let cases = input.counted_cases(format);
        let not_run = if was_run { 0 } else { cases };
        self.take_back(input);
        self.report.unjudged += cases;
        self.not_run += not_run;
        if self.unanswered.len() < MAX_UNANSWERED {
            self.unanswered.insert(input.fingerprint(), [cases, not_run]);
        }
    }

    /// An input counts only by its last try.
    fn take_back(&mut self, input: &Input) {
        if !self.unanswered.is_empty()
            && let Some([cases, not_run]) = self.unanswered.remove(&input.fingerprint())
        {
            self.report.unjudged -= cases;
            self.not_run -= not_run;
        }
    }

    fn refused(&mut self, format: &Format, input: &Input) {
        self.cover(format, input, |name| &mut name.refused);
        self.refused += input.counted_cases(format);
        if self.refused_inputs.is_empty() || input.weight() < LONGEST_COUNTED {
            self.refused_inputs.truncate(1);
            self.refused_inputs.push(render(format, input));
        }
    }

    pub(super) fn ran(&mut self, format: &Format, input: &Input) {
        self.cover(format, input, |name| &mut name.run);
    }

    pub(super) fn compared(&mut self, format: &Format, input: &Input, expected: &Expected) {
        self.ran(format, input);
        self.cover(format, input, |name| &mut name.compared);
        self.take_back(input);
        for &(method, cases) in &expected.methods {
            self.report.cases += cases;
            *self.report.methods.entry(method).or_default() += cases;
        }
        if !expected.basis.has_answer() {
            return;
        }
        if expected.basis == Basis::Reference && expected.text.trim().is_empty() {
            self.answered_with_nothing.get_or_insert_with(|| render(format, input));
        }
        if expected.text.lines().count() == input.cases(format) {
            expected.text.lines().for_each(|answer| self.count(without_label(answer)));
        } else {
            self.count(&expected.text);
        }
    }

    /// Widens one range of each name, by the values that the name takes in this input.
    fn cover(
        &mut self,
        format: &Format,
        input: &Input,
        range: fn(&mut Coverage) -> &mut Option<Taken>,
    ) {
        let coverage = &mut self.report.coverage;
        let mut note = |name: &str, taken: Option<Taken>| {
            // A name may stand in several lines of a `one of`.
            let index = coverage.iter().position(|it| it.name == name).unwrap_or_else(|| {
                coverage.push(Coverage { name: name.to_owned(), ..Coverage::default() });
                coverage.len() - 1
            });
            let known = range(&mut coverage[index]);
            *known = known.iter().copied().chain(taken).reduce(Taken::hull);
        };
        for (variable, column) in format.variables.iter().zip(&input.columns) {
            if variable.is_a_quantity() {
                let ends = column.iter().min().zip(column.iter().max());
                let printed = |&value| variable.printed(value);
                note(
                    &variable.name,
                    ends.map(|(min, max)| Taken { min: printed(min), max: printed(max) }),
                );
            }
        }
        // With no format, these stand for the size of an input.
        if let Some(verbatim) = input.verbatim.as_ref().filter(|_| format.is_free_text()) {
            let mut words = verbatim.text.split_whitespace();
            let point = |units| Taken {
                min: Number { units, decimals: 0 },
                max: Number { units, decimals: 0 },
            };
            note("the number of words", Some(point(words.clone().count() as i128)));
            note(
                "the first number",
                words.next().and_then(|it| it.parse::<i64>().ok()).map(|it| point(it.into())),
            );
        }
    }

    fn count(&mut self, answer: &str) {
        self.answers_given += 1;
        if let Some(count) = self.answers.get_mut(answer.trim_end()) {
            *count += 1;
        } else if self.answers.len() < ANSWERS_COUNTED && answer.len() <= LONGEST_COUNTED {
            self.answers.insert(answer.trim_end().to_owned(), 1);
        }
    }

    pub(super) fn usual_answer(&self) -> Option<Gap> {
        let (answer, &count) = self.answers.iter().max_by_key(|(_, count)| **count)?;
        let total = self.answers_given;
        (total > 1 && 100 * count >= 99 * total).then(|| Gap::UsualAnswer {
            answer: answer.clone(),
            count,
            total,
        })
    }

    /// What a pass should tell, beside its gaps.
    pub(super) fn notes(&self, task: &Task) -> impl Iterator<Item = String> {
        let on_cases = self.max_cases.map(|max_cases| format!(
            "It was too slow or too large on an input of many cases. The statement does not bound \
             their number, so that is no verdict, and later inputs had at most {}.",
            counted(max_cases as u64, "case")
        ));
        let is_compared = task.comparison.checker.is_none() && task.interactor.is_none();
        let others = [
            self.may_hang.then_some(MAY_HANG),
            (self.forgave_blanks && is_compared).then_some(BLANKS),
            self.left_a_file_unjudged.then_some(UNJUDGED),
        ];
        on_cases.into_iter().chain(others.into_iter().flatten().map(str::to_owned))
    }
}
