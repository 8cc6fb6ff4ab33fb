//! The programs and the tasks that the tests share.

use bouton_search::{
    Candidate, Clock, Conditions, Defect, Error, Fault, Inspection, Inspector, Options, Outcome,
    ReferenceProgram, Report, Run, Subject, Task, Verdict, load, search_by, task,
};
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub(crate) fn doubles(input: &str) -> String {
    numbers(input).iter().map(|number| format!("{}\n", 2 * number)).collect()
}

pub(crate) fn silent(_: &str) -> String {
    String::new()
}

/// ` / ` is a line break.
pub(crate) fn problem<'a>(
    format: &str,
    reference: &'a dyn Subject,
    inspector: Option<&'a dyn Inspector>,
) -> Task<'a> {
    let format =
        load(&format.replace(" / ", "\n"), "format", &[]).unwrap_or_else(|error| panic!("{error}"));
    let reference = Box::leak(Box::new(Untimed(reference)));
    task(Arc::new(format), Some(ReferenceProgram::new(reference, inspector, Duration::ZERO)))
}

pub(crate) fn search(task: &Task, subject: &dyn Subject) -> Result<Report, Error> {
    search_by(Clock::Counted, task, &Candidate::new(subject), &Options::default())
}

pub(crate) fn against(format: &str, reference: &dyn Subject, subject: &dyn Subject) -> Report {
    search(&problem(format, reference, None), subject).unwrap()
}

/// Doubles its numbers, but has this verdict on the inputs that it picks.
pub(crate) struct Faulty<F = fn(&[i64]) -> bool>(pub(crate) Verdict, pub(crate) F);

impl<F: Fn(&[i64]) -> bool + Sync> Subject for Faulty<F> {
    fn run(&self, input: &str, _: usize) -> io::Result<Outcome> {
        let mut outcome = Outcome::default();
        if (self.1)(&numbers(input)) {
            outcome.fault = Some(Fault { verdict: self.0, cause: "Planted.".to_owned() });
            outcome.stderr = b"Its words\n".to_vec();
        } else {
            outcome.stdout = doubles(input).into_bytes();
        }
        Ok(outcome)
    }
}

pub(crate) fn crashes(on: fn(&[i64]) -> bool) -> Faulty {
    Faulty(Verdict::RuntimeError, on)
}

pub(crate) struct Checks {
    pub(crate) finds: fn(&[i64]) -> bool,
    pub(crate) is_overrun: bool,
}

impl Inspector for Checks {
    fn inspect(&self, input: &str, _: Conditions) -> io::Result<Inspection> {
        let defect = Defect { cause: "Planted".to_owned(), is_overrun: self.is_overrun };
        Ok(if (self.finds)(&numbers(input)) {
            Inspection::Found(defect)
        } else {
            Inspection::Clean(doubles(input).into_bytes())
        })
    }

    fn locate(&self, input: &str, _: Conditions) -> io::Result<Option<String>> {
        Ok((self.finds)(&numbers(input)).then(|| "Planted, in line 7.".to_owned()))
    }
}

pub(crate) const MANY: &str = "repeat until EOF: n / 1 <= n <= 1e9";

pub(crate) const PALINDROMES: &str = "n / a[n] / 6 <= n <= 5000 / 1 <= a <= 1e9";

/// Chance hardly ever makes a palindrome whose first half has no value twice.
pub(crate) fn is_a_varied_palindrome(input: &str) -> String {
    let a = &numbers(input)[1..];
    let is_varied = a[..3].iter().collect::<BTreeSet<_>>().len() == 3 && a[0] > 1000;
    if is_varied && a.iter().eq(a.iter().rev()) { "YES" } else { "NO" }.to_owned()
}

/// A reference that reports no time for its runs. Even a counted search would otherwise time them,
/// and spare it the inputs like one on which the machine held it up.
struct Untimed<'a>(&'a dyn Subject);

impl Subject for Untimed<'_> {
    fn run(&self, input: &str, cap: usize) -> io::Result<Outcome> {
        self.0.run(input, cap)
    }

    fn run_on(&self, input: &str, conditions: Conditions) -> io::Result<Run> {
        Ok(Run {
            outcome: self.run(input, conditions.output_cap)?,
            cold_time: Some(Duration::ZERO),
            ..Run::default()
        })
    }
}
