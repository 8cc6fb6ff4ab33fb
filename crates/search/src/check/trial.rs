//! Tries the reference and the validator on the judge's own samples, before a verdict rests on them.
//!
//! A checker can be tried only beside an output that it accepts, so `checker_trial.rs` does that as
//! it is used.

use super::blame::Verification;
use super::error::Error;
use super::evaluation::{Evaluation, Invalid, Program, Runs, Terms};
use super::explain::differing_line;
use super::question::{Budget, Compared, Expected, Question};
use super::reference::{Reference, ReferenceProgram, answer_text};
use super::task::Task;
use crate::generate::{End, Sources};
use crate::report::{excerpt, first_difference};
use bouton_format::{GivenAnswer, Input, Sample};
use std::sync::atomic::Ordering::Relaxed;

const SHARED_MISREADING: &str = "Both programs may share a misreading of the statement. If several \
                                 answers are right, give a --checker.";
const MUTE: &str = "Look for a freopen or an open that sends its output to a file, or a main that is \
                    never called. If the right output is empty, give it as an empty .ans file.";
const NOT_FOR_SAMPLES: &str = "Mend the validator or the sample. To leave out inputs that are valid, \
                               use --where.";
/// How many more inputs, of each source, may show what a reference can do.
const PROBES: usize = 30;

impl Task<'_> {
    /// Holds the reference to the given answers, and from now on to printing something. If it
    /// disagrees with an answer, no output is judged and there can be no pass.
    ///
    /// Gives a note on each answer that the oracle overrules, and on those that a reference program
    /// does not reach.
    pub fn try_reference<'s>(
        &self,
        samples: impl IntoIterator<Item = &'s Sample>,
    ) -> Result<Vec<String>, Error> {
        // With a checker, its answers may well be unused.
        if let (Some(reference), None) = (self.reference.program(), &self.comparison.checker) {
            reference.owes_an_output.store(true, Relaxed);
        }
        let (mut notes, mut out_of_reach) = (Vec::new(), Vec::new());
        for sample in samples {
            let Some(given) = &sample.answer else { continue };
            match &self.reference {
                Reference::Oracle(oracle) => {
                    if let Ok(right) = answer_text(&**oracle, self.reading_format(), &sample.input)?
                    {
                        notes.extend(self.overruled(given, &right.text));
                    }
                }
                Reference::Program(program) => {
                    match self.agrees_if_in_reach(program, sample, given) {
                        Ok(is_in_reach) => {
                            out_of_reach.extend((!is_in_reach).then_some(&given.place))
                        }
                        Err(error) => return self.distrust(error).map(|()| notes),
                    }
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

    /// A validator that refuses a sample would hide valid inputs. On a built-in problem, hiding some
    /// is all that a validator is for.
    pub(super) fn try_validator(&self) -> Result<(), Error> {
        for Sample { input, .. } in
            self.format.samples.iter().filter(|_| !self.reference.is_oracle())
        {
            if let Some(cause) = self.objection(input, false)? {
                let details = format!("{cause}\n{NOT_FOR_SAMPLES}");
                return Err(Error::unsound("the validator refuses this sample", input, &details));
            }
        }
        Ok(())
    }

    /// A right program would fail against a reference that never prints, and a mute one would pass.
    /// `input` is one that it has answered.
    pub(super) fn ensure_reference_prints(&self, input: &str) -> Result<(), Error> {
        let is_mute = || self.reference.program().is_some_and(|it| it.owes_an_output.load(Relaxed));
        self.probe_reference(is_mute)?;
        let what = "the reference printed nothing for any input, such as this one";
        if is_mute() { Err(Error::unsound(what, input, MUTE)) } else { Ok(()) }
    }

    /// Puts a few more inputs to the reference, for as long as more is to be learned of it.
    pub(super) fn probe_reference(&self, is_needed: impl Fn() -> bool) -> Result<(), Error> {
        let has_own = is_needed() && !self.format.is_free_text();
        let mut sources = has_own.then(|| Sources::short(self.generator(), false, 0));
        let drawn = std::iter::from_fn(|| Some(sources.as_mut()?.draw(End::NEVER)?.input));
        let seeds = (1..).take(PROBES).take_while(|_| is_needed());
        let generated = seeds.map_while(|seed| self.users_generator?(seed).ok());
        let generated = generated.map(|text| Input::verbatim(&self.format, text, 1));
        for input in drawn.take(PROBES).chain(generated).take_while(|_| is_needed()) {
            self.evaluate(&input, Terms::new(Program::None, Budget::Rationed, Runs::Warm))?;
        }
        Ok(())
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
        let terms = Terms::new(Program::None, Budget::FullUnlessOutgrown, Runs::Cold);
        let (Evaluation::Passed(own, _) | Evaluation::Invalid(Invalid::Excluded(_, own))) =
            self.evaluate(&input, terms)?
        else {
            return Ok(false);
        };
        let question = Question::cold(&self.format, &input, &sample.input);
        let (printed, right) = (own.text.as_bytes(), given.text.as_bytes());
        let Ok(Compared::Wrong(remark)) =
            self.comparison.judge(question, printed, &Expected::given(given, question), false)?
        else {
            return Ok(true);
        };
        if let Ok(Verification::Withdrawn(_)) = self.verify_answer(reference, question, &own, None)
        {
            return Ok(false);
        }
        let difference =
            self.comparison.leniency.difference(right, printed).map(|it| it.to_string());
        let advice = remark.or(difference).unwrap_or_else(|| SHARED_MISREADING.to_owned());
        let focus = first_difference(right, printed).unwrap_or(0);
        let [right, printed] = [right, printed].map(|text| excerpt(text, focus));
        let details =
            format!("Expected, as given in {}:\n{right}It prints:\n{printed}{advice}", given.place);
        Err(Error::unsound("your brute force fails the sample", &sample.input, &details))
    }
}
