//! How much a pass is worth, which is the first thing that its report says.

use super::data::Report;
use super::excerpt::{abridge, counted};
use super::gap::{Bound, Gap};

/// A search that compared fewer cases than this says little.
const FEW: u64 = 100;

/// How much a pass is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// No answer was checked.
    Unchecked,
    /// Only given inputs were judged.
    Given,
    /// Few cases were compared, or all had the same answer.
    Weak,
    /// Many cases were compared, but a limit was not reached or is not known.
    Partial,
    /// Many cases were compared, up to every limit.
    Strong,
    /// Every valid input was compared.
    Complete,
}

impl Report {
    /// For a pass, its worth and the line that says so.
    #[doc(hidden)]
    pub fn worth(&self) -> (Worth, String) {
        let cases = counted(self.cases, "case");
        let gap = |pick: fn(&Gap) -> Option<String>| self.gaps.iter().find_map(pick);
        let but = |doubt: Option<String>| doubt.map_or(String::new(), |it| format!(", but {it}"));
        let unjudged = (self.unjudged > 0).then(|| format!("{} more had no answer", self.unjudged));
        if let (0, Some(unchecked @ Gap::NoReference { .. })) = (self.cases, self.gaps.first()) {
            (Worth::Unchecked, unchecked.to_string())
        } else if !self.is_search {
            let line = format!("Passed as given: no disagreement in {cases}{}.", but(unjudged));
            (Worth::Given, line + " No search was made.")
        } else if self.is_exhaustive {
            let is_narrowed = self.gaps.iter().any(|gap| matches!(gap, Gap::Refused { .. }));
            let all = if is_narrowed { "input that the validator accepts" } else { "valid input" };
            let line = format!("Complete pass: no disagreement in {cases}. Every {all} was tried.");
            (Worth::Complete, line)
        } else if self.cases < FEW {
            let more =
                gap(missed_limit).or(unjudged).map_or(String::new(), |it| format!(", and {it}"));
            (
                Worth::Weak,
                format!(
                    "Weak pass: no disagreement, but in only {cases}{more}. A longer --duration tries more."
                ),
            )
        } else if let Some(doubt) = gap(only_answer) {
            (Worth::Weak, format!("Weak pass: no disagreement in {cases}, but {doubt}."))
        } else {
            let doubt = (gap(missed_limit).or(gap(lopsided)))
                .or(unjudged.filter(|_| self.unjudged > self.cases / 10))
                .or(self.is_unbounded.then(|| "only within what your generator prints".to_owned()));
            match doubt {
                Some(doubt) => (
                    Worth::Partial,
                    format!("Partial pass: no disagreement in {cases}, but {doubt}."),
                ),
                None => (
                    Worth::Strong,
                    format!(
                        "Strong pass: no disagreement in {cases}, up to every limit. This is evidence, not proof."
                    ),
                ),
            }
        }
    }
}

fn missed_limit(gap: &Gap) -> Option<String> {
    let (Gap::NeverRun(bounds) | Gap::NeverCompared(bounds)) = gap else { return None };
    let Bound { name, value, compared } = bounds.first()?;
    Some(match compared {
        Some(taken) if taken.max < *value => {
            format!("{name} reached only {} of {value}", taken.max)
        }
        _ => format!("none had {name} = {value}"),
    })
}

fn only_answer(gap: &Gap) -> Option<String> {
    let Gap::UsualAnswer { answer, count, total } = gap else { return None };
    (count == total).then(|| format!("the answer was always \"{}\"", abridge(answer.as_bytes())))
}

fn lopsided(gap: &Gap) -> Option<String> {
    matches!(gap, Gap::UsualAnswer { .. }).then(|| "nearly all had the same answer".to_owned())
}
