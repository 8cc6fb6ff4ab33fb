//! Decides a dialogue by the first of these that holds: the interactor's own failure, its rejection
//! if it ended first, a limit that the program passed, the program's crash, and the interactor's
//! verdict.

use super::relay::{Record, Speaker};
use crate::checker::mark;
use crate::run::too_much_output;
use bouton_search::{Fault, Ruling, Verdict, abridge};

const NOT_FLUSHED: &str = "Your output was probably not flushed. Flush after each line, with fflush(stdout), \
    endl, flush=True or out.flush().\nIf you do, see whether you print less than the statement says, or \
    read more, as scanf(\"%d\\n\") does.";
const OPEN_LINE: &str = "Your last line has no line break, so the rest was probably not flushed, or not \
                         printed. End each line, and then flush it.";
const UNREAD: &str =
    "Your program goes on printing, and does not read the replies, which have filled the pipe.";
const ENDED_EARLY: &str = "Your program had ended by then. To reject a dialogue, even one that stops \
                           early, an interactor must exit with 1.";

/// How the time in which both sides ran came to its end.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// The interactor ended before it could tell that the program had.
    InteractorFirst,
    ProgramFirst,
    Standstill(Standstill),
    /// The interactor slept on, even at the end of its input.
    InteractorHangs,
}

/// How things stood when each side waited for the other.
#[derive(Clone, Copy)]
pub(super) struct Standstill {
    transcript_length: usize,
    advice: &'static str,
    doubt: Doubt,
}

/// What would show that the interactor may be to blame for a standstill.
#[derive(Clone, Copy)]
enum Doubt {
    /// Nothing would, since the program's mistake is plain.
    None,
    /// It seemed to be the program's turn, but the interactor goes on with more than a rejection.
    IfItGoesOn,
    /// It was the interactor's turn, and it prints anything, or loses its output in a crash.
    IfItReacts,
    /// The interactor's last line has no end.
    Already,
}

impl Standstill {
    pub(super) fn of(record: &Record) -> Self {
        let is_in_a_word = record.transcript.last().is_some_and(|it| !it.is_ascii_whitespace());
        let (advice, doubt) = match record.has_last_word(Speaker::Program) {
            _ if record.is_unheard(Speaker::Interactor) => (UNREAD, Doubt::None),
            true if record.has_open_line() => (OPEN_LINE, Doubt::None),
            true => (NOT_FLUSHED, Doubt::IfItReacts),
            false if is_in_a_word => (NOT_FLUSHED, Doubt::Already),
            false => (NOT_FLUSHED, Doubt::IfItGoesOn),
        };
        Self { transcript_length: record.transcript.len(), advice, doubt }
    }

    pub(super) fn fault(self) -> Fault {
        let cause = format!("It waits for the interactor, which waits for it.\n{}", self.advice);
        Fault { verdict: Verdict::TimeLimit, cause }
    }

    /// Exiting flushes what an interactor has held back, so this looks at what it did once its input ended.
    fn blames_the_interactor(self, record: &Record, has_crashed: bool) -> Option<String> {
        let late = abridge(record.line_from(self.transcript_length).trim_ascii());
        let printed = format!("printed \"{late}\" only once its input had ended");
        let sign = match self.doubt {
            Doubt::Already => "had not ended its last line",
            Doubt::IfItGoesOn if !["", "-1"].contains(&&*late) && !mark::calls_it_wrong(&late) => {
                &printed
            }
            Doubt::IfItReacts if !late.is_empty() => &printed,
            Doubt::IfItReacts if has_crashed => "never replied to your last line",
            _ => return None,
        };
        Some(format!(
            "Each side waited for the other, and the interactor {sign}. So its output was probably not \
             flushed.\nIf it was, then yours was not, or you print less or read more than the statement says."
        ))
    }
}

/// The program's fault if it has one, or as the error, how the interactor has failed.
pub(super) fn decide(
    programs_fault: Option<Fault>,
    ruling: Ruling,
    interactor_has_crashed: bool,
    order: Order,
    record: &mut Record,
) -> Result<Option<Fault>, String> {
    if record.is_flooded_by(Speaker::Program) {
        return Ok(Some(too_much_output()));
    }
    if let Order::Standstill(standstill) = order {
        standstill.blames_the_interactor(record, interactor_has_crashed).map_or(Ok(()), Err)?;
        record.transcript.truncate(standstill.transcript_length);
    }
    // Many an interactor crashes or loops when its input ends too soon.
    let was_cut_off =
        interactor_has_crashed && matches!(order, Order::ProgramFirst | Order::Standstill(_));
    let rejection = match ruling {
        _ if was_cut_off && programs_fault.is_some() => None,
        _ if record.is_flooded_by(Speaker::Interactor) => {
            return Err("It printed without end, and was stopped.".to_owned());
        }
        Ruling::Right => None,
        Ruling::Wrong(cause) | Ruling::FailsAnAssertion(cause) => {
            Some(Fault { verdict: Verdict::WrongAnswer, cause })
        }
        failure if was_cut_off => return Err(format!("{}\n{ENDED_EARLY}", failure.text())),
        failure => return Err(failure.text().to_owned()),
    };
    Ok(match order {
        Order::InteractorFirst => rejection.or(programs_fault),
        _ => programs_fault.or(rejection),
    })
}
