//! Works out what a pass did not cover.

use super::error::Error;
use super::reach::Reach;
use super::stats::Stats;
use super::task::Task;
use crate::report::{Bound, Example, Gap, Report, Taken};
use bouton_format::{Domains, Format, Interval, Kind, Number};

pub(super) fn gaps(task: &Task, stats: &Stats) -> Result<Vec<Gap>, Error> {
    let Report { cases, unjudged, is_search, .. } = stats.report;
    let mut gaps = Vec::new();
    if task.reference.is_absent() && unjudged > 0 {
        gaps.push(Gap::NoReference {
            cases: unjudged,
            is_partly_checked: cases > 0,
            is_own_reference: false,
        });
    }
    if !is_search {
        return Ok(gaps);
    }
    let excluded = (stats.excluded > 0)
        .then_some(Gap::Excluded { cases: stats.excluded, total: stats.excluded + cases });
    let has_failed = |reach: &Reach| !reach.failures().is_empty();
    let unanswered = (unjudged > 0 && task.reaches().count() > 0).then(|| Gap::Unanswered {
        cases: unjudged,
        not_run: stats.not_run,
        why_not_run: match task.interactor {
            Some(_) => Some("the interactor is to be given the answer"),
            None => task
                .format
                .constrains_the_answer()
                .then_some("they may break a constraint on `answer`"),
        },
        helper: match task.comparison.checker.as_ref().is_some_and(|it| has_failed(&it.reach)) {
            true if task.reaches().all(has_failed) && task.reference.gives_answers() => {
                "checker or the reference"
            }
            true => "checker",
            false => "reference",
        },
        examples: task.reaches().flat_map(Reach::failures).collect(),
    });
    let others = [stats.usual_answer(), refusals(task, stats)?, excluded, unanswered];
    gaps.extend(missed_bounds(task, stats).into_iter().chain(others).flatten());
    Ok(gaps)
}

pub(super) fn missed_bounds(task: &Task, stats: &Stats) -> [Option<Gap>; 3] {
    let format = &*task.format;
    let [mut never_run, mut never_compared, mut never_inspected] = [const { Vec::new() }; 3];
    let has_checks = stats.report.coverage.iter().any(|name| name.inspected.is_some());
    for coverage in &stats.report.coverage {
        for (value, is_greatest) in bounds(format, &coverage.name) {
            let reaches = |taken: Taken| taken.min == value || taken.max == value;
            let bound = Bound { name: coverage.name.clone(), value, compared: coverage.compared };
            if !coverage.run.is_some_and(reaches) {
                // If all were tried, then no valid input has it.
                never_run.extend((!stats.report.is_exhaustive).then_some(bound));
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

/// Asks again in a cold run, since a warm one keeps no message.
fn refusals(task: &Task, stats: &Stats) -> Result<Option<Gap>, Error> {
    let mut examples = Vec::<Example>::new();
    for input in &stats.refused_inputs {
        let cause = task.objection(input, false)?;
        examples.extend(cause.map(|cause| Example { input: input.clone(), cause }));
    }
    examples
        .dedup_by_key(|example| example.cause.replace(|letter: char| letter.is_ascii_digit(), ""));
    let total = stats.refused + stats.report.cases + stats.report.unjudged;
    Ok((stats.refused > 0 && task.validator.is_some()).then_some(Gap::Refused {
        cases: stats.refused,
        total,
        examples,
    }))
}
