//! Counts what was tried, and tells what a pass left out.

use super::error::Error;
use super::evaluate::{Counterexample, Evaluation, Invalid, Program};
use super::question::Expected;
use super::subject::Candidate;
use super::task::Task;
use crate::report::{
    Bound, Coverage, Example, Failure, Gap, Report, Taken, counted, has_stray_blanks,
};
use bouton_format::{Domains, Format, Input, Interval, Kind, Number, render};
use rustc_hash::FxHashMap;
use std::sync::atomic::Ordering::Relaxed;

const BLANKS: &str =
    "Blanks at the end of a line or of the output were forgiven. A strict judge may refuse them.";
const MAY_HANG: &str = "The time ended before all the cases of that input were tried again, so it may \
                        hang on one of them. A longer --duration would tell.";
const NONE_COUNTS: &str = "So nothing was checked. Narrow the format, or add a sample that counts.";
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
    not_run: u64,
    /// What each input has added to `unjudged` and to `not_run`, since it may be tried again.
    unanswered: FxHashMap<u64, [u64; 2]>,
    answers: FxHashMap<String, u64>,
    answers_given: u64,
    /// Cases whose answers break a constraint of the format.
    excluded: u64,
    forgave_blanks: bool,
    refused: u64,
    /// The first that the validator refused, and the latest short one.
    refused_inputs: Vec<String>,
}

/// The least and the greatest value of a name, where it can take them, and which is the greatest.
fn bounds(format: &Format, name: &str) -> Vec<(Number, bool)> {
    let named = format.variables.iter().enumerate().filter(|(_, variable)| {
        variable.name == name && variable.is_a_quantity() && variable.kind != Kind::Repeats
    });
    let least = named.clone().min_by_key(|(_, variable)| variable.range.min);
    let greatest = named.max_by_key(|(_, variable)| variable.range.max);
    let Some(((low_id, low), (high_id, high))) = least.zip(greatest) else { return Vec::new() };
    let mut ends = vec![(low_id, low.range.min), (high_id, high.range.max)];
    ends.dedup_by_key(|(_, value)| *value);
    ends.retain(|&(id, value)| Domains::new(format).may_take(&[(id, Interval::point(value))]));
    ends.into_iter().map(|(_, value)| (high.printed(value), value == high.range.max)).collect()
}

fn widen(range: &mut Option<Taken>, taken: Taken) {
    let known = range.unwrap_or(taken);
    *range = Some(Taken { min: known.min.min(taken.min), max: known.max.max(taken.max) });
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
            (Program::Checked(_), Evaluation::Passed(..)) => {
                self.cover(format, input, |name| &mut name.inspected);
            }
            (Program::Checked(_), _) => {}
            (_, Evaluation::Passed(expected, printed)) => {
                let answer = expected.text.as_bytes();
                self.forgave_blanks |=
                    printed != answer && has_stray_blanks(printed) && !has_stray_blanks(answer);
                self.compared(format, input, expected);
            }
            (_, Evaluation::Unanswered(_, run)) => self.unjudged(format, input, run.is_some()),
            (_, Evaluation::Invalid(Invalid::Excluded(_))) => {
                self.excluded += input.counted_cases(format);
            }
            (_, Evaluation::Invalid(_)) => self.refused(format, input),
        }
    }

    pub(super) fn record_failure(&mut self, format: &Format, found: &Counterexample) {
        match &found.expected {
            _ if found.is_silent => {}
            Some(expected) => self.compared(format, &found.input, expected),
            None => self.unjudged(format, &found.input, true),
        }
    }

    pub(super) fn limit_cases(&mut self, most: usize) {
        self.max_cases = Some(self.max_cases.map_or(most, |known| known.min(most)));
    }

    fn unjudged(&mut self, format: &Format, input: &Input, was_run: bool) {
        if was_run {
            self.ran(format, input);
        }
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
        self.refused += input.counted_cases(format);
        if self.refused_inputs.is_empty() || input.weight() < LONGEST_COUNTED {
            self.refused_inputs.truncate(1);
            self.refused_inputs.push(render(format, input));
        }
    }

    pub(super) fn ran(&mut self, format: &Format, input: &Input) {
        self.cover(format, input, |name| &mut name.run);
    }

    fn compared(&mut self, format: &Format, input: &Input, expected: &Expected) {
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
        let named =
            format.variables.iter().zip(&input.columns).filter(|(it, _)| it.is_a_quantity());
        for (variable, column) in named {
            // A name may stand in several lines of a `one of`.
            let index =
                coverage.iter().position(|it| it.name == variable.name).unwrap_or_else(|| {
                    coverage.push(Coverage { name: variable.name.clone(), ..Coverage::default() });
                    coverage.len() - 1
                });
            let Some((&min, &max)) = column.iter().min().zip(column.iter().max()) else { continue };
            widen(
                range(&mut coverage[index]),
                Taken { min: variable.printed(min), max: variable.printed(max) },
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

    pub(super) fn finish_search(
        mut self,
        task: &Task,
        candidate: &Candidate,
        failure: Option<Failure>,
        drew_every_input: bool,
    ) -> Result<Report, Error> {
        if failure.is_none() {
            self.report.is_exhaustive = drew_every_input && self.not_run == 0;
            let refusals = self.refusals(task)?;
            if let (Some(refusals), 0) = (&refusals, self.report.cases + self.report.unjudged) {
                return Err(Error::other(refusals));
            }
            let (cases, total) = (self.excluded, self.excluded + self.report.cases);
            let excluded = (cases > 0).then_some(Gap::Excluded { cases, total });
            if let (Some(excluded), 0) = (&excluded, self.report.cases) {
                return Err(Error::other(format!("{excluded} {NONE_COUNTS}")));
            }
            let unanswered =
                task.reference.program().filter(|_| self.report.unjudged > 0).map(|program| {
                    Gap::Unanswered {
                        cases: self.report.unjudged,
                        not_run: self.not_run,
                        may_not_count: task.format.constrains_the_answer(),
                        examples: program.reach.failures(),
                    }
                });
            if let (Some(Gap::Unanswered { examples, .. }), 0) = (&unanswered, self.report.cases)
                && let Some(Example { input, cause }) = examples.first().cloned()
            {
                return Err(Error::Reference { input, cause });
            }
            let gaps = self.missed_bounds(task).into_iter();
            let gaps = gaps.chain([self.usual_answer(), refusals, excluded, unanswered]).flatten();
            self.report.gaps.extend(gaps);
            self.report.is_exhaustive &= self.report.unjudged == 0;
            self.report.notes.extend(self.max_cases.map(|max_cases| format!(
                "It was too slow or too large on an input of many cases. The statement does not bound \
                 their number, so that is no verdict, and later inputs had at most {}.",
                counted(max_cases as u64, "case")
            )));
            self.report.notes.extend(self.may_hang.then(|| MAY_HANG.to_owned()));
        }
        if task.reference.is_oracle() {
            self.report.coverage.clear();
        }
        self.finish(task, candidate, failure)
    }

    pub(super) fn finish(
        self,
        task: &Task,
        candidate: &Candidate,
        failure: Option<Failure>,
    ) -> Result<Report, Error> {
        let mut report = Report { runs: candidate.runs.load(Relaxed), failure, ..self.report };
        if report.failure.is_none() {
            if task.reference.is_absent() && report.unjudged > 0 {
                let (cases, is_partly_checked) = (report.unjudged, report.cases > 0);
                report.gaps.insert(0, Gap::NoReference { cases, is_partly_checked });
            } else if report.cases == 0 {
                return Err(Error::NoCases);
            }
            let forgave_blanks = self.forgave_blanks && task.comparison.checker.is_none();
            report.notes.extend(forgave_blanks.then(|| BLANKS.to_owned()));
        }
        Ok(report)
    }

    fn missed_bounds(&self, task: &Task) -> [Option<Gap>; 3] {
        let format = &*task.format;
        let [mut never_run, mut never_compared, mut never_inspected] = [const { Vec::new() }; 3];
        let has_checks = self.report.coverage.iter().any(|name| name.inspected.is_some());
        for coverage in &self.report.coverage {
            for (value, is_greatest) in bounds(format, &coverage.name) {
                let reaches = |taken: Taken| taken.min == value || taken.max == value;
                let bound = Bound { name: coverage.name.clone(), value };
                if !coverage.run.is_some_and(reaches) {
                    // If all were tried, then no valid input has it.
                    never_run.extend((!self.report.is_exhaustive).then_some(bound));
                    continue;
                }
                if !coverage.compared.is_some_and(reaches) && !task.reference.is_absent() {
                    never_compared.push(bound.clone());
                }
                if has_checks && is_greatest && !coverage.inspected.is_some_and(reaches) {
                    never_inspected.push(bound);
                }
            }
        }
        [
            (!never_run.is_empty()).then_some(Gap::NeverRun(never_run)),
            (!never_compared.is_empty()).then_some(Gap::NeverCompared(never_compared)),
            (!never_inspected.is_empty()).then_some(Gap::NeverInspected(never_inspected)),
        ]
    }

    fn usual_answer(&self) -> Option<Gap> {
        let (answer, &count) = self.answers.iter().max_by_key(|(_, count)| **count)?;
        let total = self.answers_given;
        (total > 1 && 100 * count >= 99 * total).then(|| Gap::UsualAnswer {
            answer: answer.clone(),
            count,
            total,
        })
    }

    /// Asks again in a cold run, since a warm one keeps no message.
    fn refusals(&self, task: &Task) -> Result<Option<Gap>, Error> {
        let mut examples = Vec::<Example>::new();
        for input in &self.refused_inputs {
            let cause = task.objection(input, false)?;
            examples.extend(cause.map(|cause| Example { input: input.clone(), cause }));
        }
        examples.dedup_by_key(|example| {
            example.cause.replace(|letter: char| letter.is_ascii_digit(), "")
        });
        let total = self.refused + self.report.cases + self.report.unjudged;
        Ok((self.refused > 0 && task.validator.is_some()).then_some(Gap::Refused {
            cases: self.refused,
            total,
            examples,
        }))
    }
}
