//! Tries the reference and the validator on the judge's own samples, before a verdict rests on them.
//!
//! A checker can be tried only beside an output that it accepts, so `checker_trial.rs` does that as
//! it is used.

use super::blame::{IF_RIGHT, Verification};
use super::difference::{differing_line, excerpts};
use super::error::Error;
use super::evaluation::{Evaluation, Invalid, Program, Runs, Terms};
use super::question::{Budget, Compared, Expected, Question};
use super::reference::{Reference, ReferenceProgram, answer_text};
use super::scale::Scale;
use super::subject::{Conditions, Inspection, Inspector};
use super::task::Task;
use crate::generate::{End, Sources, Sweep};
use crate::lock;
use crate::report::excerpt;
use bouton_format::{GivenAnswer, Input, Sample, render};

const SHARED_MISREADING: &str = "Both programs may share a misreading of the statement. If several \
                                 answers are right, give a --checker.";
const MUTE: &str = "Look for a freopen or an open that sends its output to a file, or a main that is \
                    never called. If the right output is empty, give it as an empty .ans file.";
const OVERRUNS: &str =
    "the reference disagrees with your program on this input, but has a fault there";
const NOT_BY_SIZE: &str =
    "Size is no excuse, since it has one on the smallest inputs too, such as:";
const NOT_FOR_SAMPLES: &str = "Fix the validator or the sample. To leave out inputs that are valid, \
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
        if let Some(reference) = self.reference.program() {
            lock(&reference.silence).is_suspect = true;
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
            // A warm run is quicker, and a cold one gives the reason.
            if self.objection(input, true)?.is_some()
                && let Some(cause) = self.objection(input, false)?
            {
                let details = format!("{cause}\n{NOT_FOR_SAMPLES}");
                return Err(Error::unsound("the validator refuses this sample", input, &details));
            }
        }
        Ok(())
    }

    /// A right program would fail against a reference that never prints, and a mute one would pass.
    /// `input` is one that it has answered.
    pub(super) fn ensure_reference_prints(&self, input: &str) -> Result<(), Error> {
        let is_mute =
            || self.reference.program().is_some_and(|it| lock(&it.silence).has_never_printed());
        if is_mute() {
            self.probe_reference(is_mute)?;
        }
        let what = "the reference printed nothing for any input, such as this one";
        if is_mute() { Err(Error::unsound(what, input, MUTE)) } else { Ok(()) }
    }

    /// An overrun excuses a disagreement only if the input has outgrown an array. One that the
    /// smallest inputs show too is a plain defect, and would hide every wrong answer.
    pub(super) fn ensure_overruns_are_by_size(&self) -> Result<(), Error> {
        let Some(reference) = self.reference.program() else { return Ok(()) };
        let Some(dropped) = lock(&reference.overrun).take() else { return Ok(()) };
        let Some(inspector) = reference.inspector() else { return Ok(()) };
        let Some(small) = self.overrun_regardless_of_size(inspector)? else { return Ok(()) };
        let place =
            inspector.locate(&small, Conditions::COLD)?.map_or(String::new(), |place| place + "\n");
        let small = excerpt(small.as_bytes(), 0);
        let details = format!("{}\n{NOT_BY_SIZE}\n{small}{place}{IF_RIGHT}", dropped.cause);
        Err(Error::helper(OVERRUNS, &dropped.input, &details))
    }

    /// An input that shows it: a trivial one, or with no format, the shortest of some generated
    /// ones that all do.
    fn overrun_regardless_of_size(
        &self,
        inspector: &dyn Inspector,
    ) -> Result<Option<String>, Error> {
        let format = &*self.format;
        let overruns = |text: &str| -> Result<bool, Error> {
            let is_found = matches!(inspector.inspect(text, Conditions::COLD)?, Inspection::Found(it) if it.is_overrun);
            Ok(is_found && self.objection(text, false)?.is_none())
        };
        if format.is_free_text() {
            let texts = Vec::from_iter(self.generated_probes());
            for text in &texts {
                if !overruns(text)? {
                    return Ok(None);
                }
            }
            return Ok(texts.into_iter().min_by_key(String::len));
        }
        for (index, input) in Sweep::new(format).inputs().take(PROBES).enumerate() {
            let text = render(format, &input);
            if (index == 0 || Scale::of(format, &input).is_trivial()) && overruns(&text)? {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    fn generated_probes(&self) -> impl Iterator<Item = String> {
        (1..).take(PROBES).map_while(|seed| self.users_generator?(seed).ok())
    }

    /// Puts a few more inputs to the reference, for as long as more is to be learned of it.
    pub(super) fn probe_reference(&self, is_needed: impl Fn() -> bool) -> Result<(), Error> {
        let mut sources =
            (!self.format.is_free_text()).then(|| Sources::short(self.generator(), false, 0));
        let drawn = std::iter::from_fn(|| Some(sources.as_mut()?.draw(End::NEVER)?.made.input));
        let generated = self.generated_probes().map(|text| Input::verbatim(&self.format, text, 1));
        let mut inputs = drawn.take(PROBES).chain(generated);
        while is_needed()
            && let Some(input) = inputs.next()
        {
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
            if own.text.trim().is_empty() && given.text.trim().is_empty() {
                lock(&reference.silence).is_suspect = false;
            }
            return Ok(true);
        };
        if let Ok(Verification::Withdrawn(_)) = self.verify_answer(reference, question, &own, None)
        {
            return Ok(false);
        }
        let difference =
            self.comparison.leniency.difference(right, printed).map(|it| it.to_string());
        let advice = remark.or(difference).unwrap_or_else(|| SHARED_MISREADING.to_owned());
        let [right, printed] = excerpts(self.comparison.leniency, right, printed);
        let details =
            format!("Expected, as given in {}:\n{right}It prints:\n{printed}{advice}", given.place);
        Err(Error::unsound("your brute force fails the sample", &sample.input, &details))
    }
}
