//! Turns a failed run into a report: shrinks it, confirms it, and says which case is wrong and why.

use super::compare::{first_difference, lines};
use super::judge::{Failed, Trials};
use super::shrink::shrink;
use super::{Error, Failure, Shrinking, abridge};

const FLAKY: &str = "The program is flaky: given this input again, it did something else. \
                     Look for an uninitialised variable, or a run close to a limit.";

impl Trials<'_> {
    pub(super) fn diagnose(&self, failed: Failed, shrink_it: bool) -> Result<Failure, Error> {
        let (failed, mut shrinking) =
            if shrink_it { shrink(self, failed)? } else { (failed, Shrinking::NotAsked) };
        let flaky = self.is_flaky(&failed)?;
        let mut explanation = self.explain(&failed, flaky)?;
        if flaky {
            explanation.push(FLAKY.to_owned());
            if shrinking == Shrinking::Smallest {
                shrinking = Shrinking::Settled;
            }
        }
        Ok(Failure {
            verdict: failed.verdict,
            input: self.judge.statement.layout.render(&failed.question.cases),
            expected: failed.question.expected(),
            actual: failed.outcome.stdout,
            stderr: failed.outcome.stderr,
            explanation: explanation.join("\n"),
            shrinking,
            flaky,
        })
    }

    fn is_flaky(&self, failed: &Failed) -> Result<bool, Error> {
        let same = |again: Failed| {
            // How much is printed before a fault is a matter of timing.
            let same_output = again.outcome.stdout == failed.outcome.stdout;
            again.verdict == failed.verdict && (failed.outcome.fault.is_some() || same_output)
        };
        for _ in 0..if failed.verdict.is_costly() { 1 } else { 3 } {
            if !self.run(&failed.question.cases)?.is_some_and(same) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn explain(&self, failed: &Failed, flaky: bool) -> Result<Vec<String>, Error> {
        let (cases, fault) = (&failed.question.cases, &failed.outcome.fault);
        let cause = |failed: &Failed| match fault {
            Some(fault) => fault.cause.clone(),
            None => self.explain_last_answer(failed),
        };
        if cases.len() == 1 {
            return Ok(vec![cause(failed)]);
        }
        let prefix =
            if flaky || failed.verdict.is_costly() { None } else { self.shortest_prefix(failed)? };
        let Some(prefix) = prefix else {
            let whole =
                || differing_line(failed.question.expected().as_bytes(), &failed.outcome.stdout);
            return Ok(vec![fault.as_ref().map_or_else(whole, |fault| fault.cause.clone())]);
        };
        let number = prefix.question.cases.len();
        let mut explanation = vec![format!("Case {number}: {}", cause(&prefix))];
        if number > 1 && self.run(&cases[number - 1..number])?.is_none() {
            explanation.push(format!(
                "Case {number} passes alone, and fails only after another one. \
                 Look for state left over from the case before, or output between cases."
            ));
        }
        Ok(explanation)
    }

    /// The failing run that ends with the case to blame. Outputs do not mark where a case ends,
    /// so this bisects.
    fn shortest_prefix(&self, failed: &Failed) -> Result<Option<Failed>, Error> {
        let cases = &failed.question.cases;
        let (mut passing, mut failing) = (0, cases.len());
        while passing + 1 < failing {
            let middle = passing.midpoint(failing);
            match self.run(&cases[..middle])? {
                Some(_) => failing = middle,
                None => passing = middle,
            }
        }
        Ok(self.run(&cases[..failing])?.filter(|prefix| prefix.verdict == failed.verdict))
    }

    /// Explains a wrong answer to the last case, where the cases before it pass by themselves.
    fn explain_last_answer(&self, failed: &Failed) -> String {
        let (question, actual) = (&failed.question, &failed.outcome.stdout);
        let last = question.cases.len() - 1;
        let earlier: usize =
            question.answers[..last].iter().map(|answer| answer.value.lines().count()).sum();
        let expected = question.expected();
        let printed: Vec<&[u8]> = lines(actual).skip(earlier).collect();
        let (wanted, got) = (question.answers[last].value.as_bytes(), printed.join(&b'\n'));
        let words = |text: &[u8]| -> Vec<Vec<u8>> {
            text.split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .map(Vec::from)
                .collect()
        };
        let explanation =
            if first_difference(expected.as_bytes(), actual).is_some_and(|line| line < earlier) {
                None
            } else if got.is_empty() {
                Some("You print nothing for this case.".to_owned())
            } else if words(&got) == words(wanted) {
                Some("Only the spacing or the line breaks differ.".to_owned())
            } else if got.eq_ignore_ascii_case(wanted) {
                Some("Only the letter case differs.".to_owned())
            } else {
                let printed: Vec<String> = printed.into_iter().map(abridge).collect();
                let printed: Vec<&str> = printed.iter().map(String::as_str).collect();
                self.judge.problem.explain(&question.cases[last], &printed)
            };
        explanation.unwrap_or_else(|| differing_line(expected.as_bytes(), actual))
    }
}

fn differing_line(expected: &[u8], actual: &[u8]) -> String {
    let Some(index) = first_difference(expected, actual) else {
        return "Only the ends of the lines differ.".to_owned();
    };
    let quote = |text| {
        lines(text).nth(index).map_or("absent".to_owned(), |line| format!("\"{}\"", abridge(line)))
    };
    format!(
        "Line {} of the output should be {}, and is {}.",
        index + 1,
        quote(expected),
        quote(actual)
    )
}
