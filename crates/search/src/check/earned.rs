//! Ends a check. This is the one place that decides whether a pass was earned.

use super::error::Error;
use super::gaps::gaps;
use super::reach::Reach;
use super::stats::Stats;
use super::task::Task;
use crate::lock;
use crate::report::{Coverage, Example, Failure, Gap, Report, Taken, counted};
use bouton_format::Format;

const MAY_BE_INVALID: &str = "If the statement rules such inputs out, say so in the format or with a \
                              validator, which --valid takes. Otherwise fix the reference.";
const IF_ALL_REFUSED: &str = "It gets an input on standard input, and must exit with 0 or 42. ";
const IF_RARE: &str = "Fix the validator, or if valid inputs are rare, make them with --gen.";
const NONE_COUNTS: &str = "So nothing was checked. Narrow the format, or add a sample that counts.";
/// A size or a number up to this is trivial. Even a brute force over 2^(n*n) choices gets further.
const TRIVIAL: i128 = 2;
/// After this many refusals, the samples and one more case are too little.
const MANY_REFUSED: u64 = 100;
/// So many unanswered cases say little, however few were answered.
const FEW_UNANSWERED: u64 = 5;

/// The report on a failure, or on a pass.
///
/// # Errors
/// There is no failure, but a helper is not sound or too little was compared.
pub(super) fn conclude(
    task: &Task,
    stats: Stats,
    failure: Option<Failure>,
) -> Result<Report, Error> {
    let (helper_fault, mut report) = (lock(&task.helper_fault).take(), stats.report.clone());
    match failure {
        Some(_) => report.notes.extend(helper_fault.map(|helper_fault| {
            format!("This failure stands, although not every output could be judged, since {helper_fault}")
        })),
        None => {
            ensure_sound_helpers(task, &stats, helper_fault)?;
            report.gaps.extend(gaps(task, &stats)?);
            report.is_exhaustive &= report.unjudged == 0;
            report.gaps.sort_by_key(|gap| !matches!(gap, Gap::NoReference { .. }));
            ensure_evidence(task, &report)?;
            report.notes.extend(stats.notes(task));
        }
    }
    if !report.is_search || task.reference.is_oracle() || task.format.is_free_text() {
        report.coverage.clear();
    }
    Ok(Report { failure, ..report })
}

fn ensure_sound_helpers(
    task: &Task,
    stats: &Stats,
    helper_fault: Option<Error>,
) -> Result<(), Error> {
    if let Some(Example { input, cause }) = lock(&task.shared_failure).take() {
        let what = "your program and the reference both fail on this input, so it may be invalid";
        return Err(Error::helper(what, &input, &format!("{cause}\n{MAY_BE_INVALID}")));
    }
    let checker = task.comparison.checker.as_ref();
    if let Some(fault) =
        helper_fault.or_else(|| checker?.fault()).or_else(|| task.interactor.as_ref()?.fault())
    {
        return Err(fault);
    }
    if let Some(input) = stats.answered_with_nothing.as_ref().filter(|_| !stats.has_passed_text) {
        task.ensure_reference_prints(input)?;
    }
    task.ensure_overruns_are_by_size()
}

/// A slow brute force on small inputs is evidence, and so is a check that says it had no reference.
fn ensure_evidence(task: &Task, report: &Report) -> Result<(), Error> {
    let has_nothing = report.cases == 0;
    for gap in &report.gaps {
        match gap {
            Gap::GeneratorRepeats { different: 1, .. } if task.format.is_free_text() => {
                return Err(Error::other(format!(
                    "one input is too few for a pass. {gap} To judge just that input, give it with --input."
                )));
            }
            Gap::Refused { cases: refused, examples, .. } => {
                let (shortfall, advice) = match report.cases + report.unjudged {
                    0 => (Some("no input".to_owned()), IF_ALL_REFUSED),
                    _ => (validators_shortfall(&task.format, report, *refused), ""),
                };
                if let Some((shortfall, Example { input, cause })) = shortfall.zip(examples.first())
                {
                    let what = format!("the validator accepted {shortfall}. It refuses this one");
                    return Err(Error::helper(
                        &what,
                        input,
                        &format!("{cause}\n{advice}{IF_RARE}"),
                    ));
                }
            }
            Gap::Excluded { .. } if has_nothing => {
                return Err(Error::other(format!("{gap} {NONE_COUNTS}")));
            }
            _ => {}
        }
    }
    for reach in task.reaches().filter(|_| report.is_search) {
        if let Some(Example { input, cause }) = reach.failures().into_iter().next()
            && let Some(shortfall) = helpers_shortfall(reach, report)
        {
            return Err(reach.error(Example { input, cause: shortfall + &cause }));
        }
    }
    let is_unchecked = report.gaps.iter().any(|gap| matches!(gap, Gap::NoReference { .. }));
    if has_nothing && !is_unchecked { Err(Error::NoCases) } else { Ok(()) }
}

/// How a reference or a checker that has failed on some input has answered too little, if it has.
/// With no answer at all, its failure says enough.
fn helpers_shortfall(reach: &Reach, report: &Report) -> Option<String> {
    let Report { cases, unjudged, .. } = *report;
    // A crash is no sign of hard work, so one value more is trivial to it.
    let most = TRIVIAL + i128::from(!reach.has_been_too_slow());
    let trivial = report.coverage.iter().find(|it| is_trivial(it.compared, it.unanswered, most));
    match trivial {
        _ if cases == 0 => Some(String::new()),
        Some(name) => Some(format!("It answered {}. ", shortfall(name))),
        None => (reach.is_erratic() && unjudged > FEW_UNANSWERED.max(cases / 4)).then(|| {
            let all = cases + unjudged;
            format!(
                "It has answered larger inputs, yet left {unjudged} of {all} cases unanswered. "
            )
        }),
    }
}

/// A validator may well narrow a value, and may refuse most batches. So it is held to the sizes of
/// one case, or where there are none, to the numbers as a whole.
fn validators_shortfall(format: &Format, report: &Report, refused: u64) -> Option<String> {
    let accepted = report.cases + report.unjudged;
    let in_samples: usize = format.samples.iter().map(|sample| sample.cases).sum();
    if accepted <= 1 + in_samples as u64 && refused >= MANY_REFUSED && !report.is_exhaustive {
        return Some(format!("only {}, and refused {refused}", counted(accepted, "case")));
    }
    let is_cut = |name: &&Coverage| is_trivial(name.run, name.refused, TRIVIAL);
    let mut sizes: Vec<_> = format.case_sizes().collect();
    if sizes.is_empty() {
        sizes.extend(format.sizes());
    }
    let is_size = |it: &&Coverage| sizes.iter().any(|&id| format.variables[id].name == it.name);
    let is_all_cut = format.is_free_text() || report.coverage.iter().all(|name| is_cut(&name));
    let name = report.coverage.iter().filter(is_cut).find(|name| is_all_cut || is_size(name))?;
    Some(shortfall(&Coverage { compared: name.run, ..name.clone() }))
}

/// Whether a name got no further than `most` or its least value, though at least as many values
/// were `missed` beyond that.
fn is_trivial(reached: Option<Taken>, missed: Option<Taken>, most: i128) -> bool {
    let Some((reached, missed)) = reached.zip(missed) else { return missed.is_some() };
    let farthest = |taken: Taken| taken.min.units.abs().max(taken.max.units.abs());
    let nearest = |taken: Taken| 0.clamp(taken.min.units, taken.max.units).abs();
    let least = nearest(reached).min(nearest(missed)).max(1);
    let values = |taken: Taken| (farthest(taken) - least + 1).max(1);
    (farthest(reached) <= most || values(reached) == 1) && values(missed) >= 2 * values(reached)
}

fn shortfall(Coverage { name, compared, .. }: &Coverage) -> String {
    let inputs = match compared {
        Some(taken) => format!("only inputs in which {name} is {taken}"),
        None => format!("no input that has {name}"),
    };
    inputs + ", which is too little for a verdict"
}
