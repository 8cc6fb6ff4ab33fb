//! Holds the reference to the judge's own answers, before it judges anyone.

use super::compare::Compared;
use super::error::Error;
use super::evaluate::{Evaluation, Program, Runs, Terms};
use super::explain::differing_line;
use super::question::{Budget, Expected, Question};
use super::reference::{Reference, ReferenceProgram, answer_text};
use super::task::Task;
use crate::report::{excerpt, first_difference};
use bouton_format::{GivenAnswer, Sample};

const SHARED_MISREADING: &str = "Both programs may share a misreading of the statement. If several \
                                 answers are right, give a --checker.";

impl Task<'_> {
    /// Gives a note on each answer that the oracle overrules, and on those that a reference program
    /// does not reach.
    ///
    /// # Errors
    /// A reference program disagrees with one.
    pub fn test_reference<'s>(
        &self,
        samples: impl IntoIterator<Item = &'s Sample>,
    ) -> Result<Vec<String>, Error> {
        let (mut notes, mut out_of_reach) = (Vec::new(), Vec::new());
        for sample in samples {
            let Some(given) = &sample.answer else { continue };
            match &self.reference {
                Reference::Oracle(oracle) => {
                    let reply = answer_text(&**oracle, self.reading_format(), &sample.input)?;
                    if let Ok(right) = reply {
                        notes.extend(self.overruled(given, &right.text));
                    }
                }
                Reference::Program(it) if !self.agrees_if_in_reach(it, sample, given)? => {
                    out_of_reach.push(&given.place);
                }
                _ => {}
            }
        }
        if let [first, others @ ..] = &out_of_reach[..] {
            let more = (!others.is_empty()).then(|| format!(", or with {} more", others.len()));
            notes.push(format!(
                "The reference gave no answer to compare with {first}{}.",
                more.unwrap_or_default()
            ));
        }
        Ok(notes)
    }

    fn overruled(&self, given: &GivenAnswer, right: &str) -> Option<String> {
        let (right, text) = (right.as_bytes(), given.text.as_bytes());
        self.comparison.leniency.first_difference(right, text)?;
        Some(format!(
            "{} was not used, since the oracle outranks it and disagrees. {}",
            given.place,
            differing_line(self.comparison.leniency, right, text)
        ))
    }

    /// False if the input is beyond the reference.
    fn agrees_if_in_reach(
        &self,
        reference: &ReferenceProgram,
        sample: &Sample,
        given: &GivenAnswer,
    ) -> Result<bool, Error> {
        let input = self.input_of(&sample.input, sample.cases, false)?;
        let terms = Terms::new(Program::None, Budget::Once, Runs::Cold);
        let Evaluation::Passed(own, _) = self.evaluate(&input, terms)? else { return Ok(false) };
        let question = Question::cold(&self.format, &input, &sample.input);
        let (printed, right) = (own.text.as_bytes(), given.text.as_bytes());
        let Compared::Wrong(remark) =
            self.comparison.judge(question, printed, &Expected::given(given, question), false)?
        else {
            return Ok(true);
        };
        if let Ok(Err(_outgrown)) = reference.vouch(question, &own.text, None) {
            return Ok(false);
        }
        let difference =
            self.comparison.leniency.difference(right, printed).map(|it| it.to_string());
        let advice = remark.or(difference).unwrap_or_else(|| SHARED_MISREADING.to_owned());
        let focus = first_difference(right, printed).unwrap_or(0);
        Err(Error::other(format!(
            "your brute force fails the sample:\n{}Expected, as given in {}:\n{}It prints:\n{}{advice}",
            excerpt(sample.input.as_bytes(), 0),
            given.place,
            excerpt(right, focus),
            excerpt(printed, focus),
        )))
    }
}
