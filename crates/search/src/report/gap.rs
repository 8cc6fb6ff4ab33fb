//! What a pass did not cover.

use super::coverage::Taken;
use super::excerpt::{abridge, counted};
use bouton_format::Number;
use std::fmt::{self, Display, Formatter};

/// A reason why a pass is worth less than it seems. It displays as a sentence or two.
#[derive(Clone, Debug)]
pub enum Gap {
    /// There is no reference, so only crashes and limits were looked for.
    NoReference {
        /// In how many cases.
        cases: u64,
        /// Whether given answers were checked for others.
        is_partly_checked: bool,
        /// The program itself was named as the reference.
        is_own_reference: bool,
    },
    /// The user's generator mostly printed what it had printed just before.
    GeneratorRepeats {
        /// How often it ran.
        runs: u64,
        /// How many different inputs it printed.
        different: u64,
    },
    /// The user's generator printed inputs that are not valid.
    GeneratorInvalid {
        /// How many different ones.
        inputs: u64,
        /// How many different inputs it printed in all.
        total: u64,
        /// The shortest.
        examples: Vec<Example>,
    },
    /// No input had these values.
    NeverRun(Vec<Bound>),
    /// The reference answered no input that had these values.
    NeverCompared(Vec<Bound>),
    /// The build with checks got no input that had these greatest values.
    NeverInspected(Vec<Bound>),
    /// The reference gave one answer always, or nearly.
    UsualAnswer {
        /// That answer.
        answer: String,
        /// How often it came.
        count: u64,
        /// How many answers there were.
        total: u64,
    },
    /// The validator refused some cases.
    Refused {
        /// How many.
        cases: u64,
        /// How many it was asked about.
        total: u64,
        /// One or two, with different causes.
        examples: Vec<Example>,
    },
    /// The answers of some cases broke a constraint of the format.
    Excluded {
        /// How many.
        cases: u64,
        /// How many had an answer.
        total: u64,
    },
    /// The reference failed on some cases, or was not asked about them after such failures.
    Unanswered {
        /// How many.
        cases: u64,
        /// How many of those the program was not run on either, to save time.
        not_run: u64,
        /// Why it was run on none, if no run can do without an answer.
        why_not_run: Option<&'static str>,
        /// The reference, the checker or either.
        helper: &'static str,
        /// The shortest input that it crashed on, and the shortest that it was too slow for.
        examples: Vec<Example>,
    },
}

/// The least or the greatest value that a name may take.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The name.
    pub name: String,
    /// The value.
    pub value: Number,
    /// What the name took where answers were compared.
    pub compared: Option<Taken>,
}

/// An input that was refused, or failed on.
#[derive(Clone, Debug)]
pub struct Example {
    /// The input.
    pub input: String,
    /// Why, in sentences that are safe to print on a terminal.
    pub cause: String,
}

impl Example {
    pub(crate) fn keep_shortest(known: &mut Option<Self>, input: &str, cause: String) {
        if known.as_ref().is_none_or(|known| input.len() < known.input.len()) {
            *known = Some(Self { input: input.to_owned(), cause });
        }
    }
}

impl Display for Gap {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let listed = |bounds: &[Bound]| {
            let each = bounds.iter().map(|Bound { name, value, .. }| format!("{name} = {value}"));
            each.collect::<Vec<_>>().join(", or ")
        };
        let examples = match self {
            &Self::NoReference { cases, is_partly_checked, is_own_reference } => {
                return write!(
                    f,
                    "No {}answer was checked, since {}. The program did not crash, and kept \
                     within the time and the memory, in {}.",
                    if is_partly_checked { "other " } else { "" },
                    if is_own_reference {
                        "--against names the program itself"
                    } else {
                        "there is no --against"
                    },
                    counted(cases, "case")
                );
            }
            &Self::GeneratorRepeats { runs, different } => {
                let inputs = match different {
                    1 => "one input".to_owned(),
                    _ => format!("{different} different inputs"),
                };
                return write!(
                    f,
                    "The generator keeps printing the same input: {runs} runs gave only {inputs}. \
                     It should take its seed from its first argument."
                );
            }
            Self::GeneratorInvalid { inputs, total, examples } => {
                let total = counted(*total, "input");
                write!(
                    f,
                    "Of the generator's {total}, {inputs} could not be used, being invalid."
                )?;
                examples
            }
            Self::NeverRun(bounds) => return write!(f, "No input had {}.", listed(bounds)),
            Self::NeverCompared(bounds) => {
                return write!(f, "No answer was compared for {}.", listed(bounds));
            }
            Self::NeverInspected(bounds) => {
                return write!(
                    f,
                    "The build with checks got no input with {}. A longer --duration gives it more time.",
                    listed(bounds)
                );
            }
            Self::UsualAnswer { answer, count, total } => {
                let answer = abridge(answer.as_bytes());
                match count == total {
                    true => write!(f, "The right answer was always \"{answer}\".")?,
                    false => {
                        write!(f, "The right answer was \"{answer}\" in {count} of {total} cases.")?
                    }
                }
                return write!(
                    f,
                    " If other answers are possible, samples of them help the search."
                );
            }
            Self::Refused { cases, total, examples } => {
                write!(f, "The validator refused {cases} of {}", counted(*total, "case"))?;
                f.write_str(match cases * 10 >= total * 9 {
                    true => {
                        ", which is nearly all. Narrow the format, or make valid inputs with --gen."
                    }
                    false => ".",
                })?;
                examples
            }
            &Self::Excluded { cases, total } => {
                let total = counted(total, "case");
                return write!(
                    f,
                    "Of {total}, {cases} did not count, since their answers break a constraint on `answer`."
                );
            }
            Self::Unanswered { cases, why_not_run: Some(why), examples, .. } => {
                let cases = counted(*cases, "case");
                write!(
                    f,
                    "The reference gave no answer for {cases}. Your program was not run on them, since {why}."
                )?;
                examples
            }
            Self::Unanswered { cases, not_run, helper, examples, .. } => {
                let cases = counted(*cases, "case");
                write!(
                    f,
                    "The {helper} gave no answer for {cases}, where only crashes, time and memory were checked."
                )?;
                if *not_run > 0 {
                    write!(f, " To save time, your program was not run on {not_run} of them.")?;
                }
                examples
            }
        };
        examples.iter().take(1).try_for_each(|Example { input, cause }| {
            write!(f, "\n    On \"{}\": {cause}", abridge(input.trim_end().as_bytes()))
        })
    }
}
