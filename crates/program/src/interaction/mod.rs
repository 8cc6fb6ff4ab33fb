//! Runs a program in dialogue with an interactor. The way in is [`InteractorProgram::converse`].
//!
//! The verdict is the first of these that holds: the interactor's own failure, its rejection if it
//! ended first, a limit that the program passed, the program's crash, and the interactor's verdict.

mod relay;
mod watch;

use crate::checker::judgement::{Judge, Judgement, Papers};
use crate::checker::mark;
use crate::limits::Limits;
use crate::run::{Finished, too_much_output};
use crate::{CheckerProgram, Program, os};
use bouton_search::{Checker, Dialogue, Fault, Interactor, Replayed, Ruling, Verdict, abridge};
use relay::{Record, Relay, Speaker};
use std::io;
use std::process::Command;
use std::time::Duration;
use watch::{First, Side};

const NOT_FLUSHED: &str = "Your output was probably not flushed. Flush after each line: fflush(stdout), \
    endl, flush=True or out.flush(). If you do, see whether you read more, or print less, than the \
    statement says.";
const OPEN_LINE: &str = "Your last line has no line break, so the interactor may be waiting for the \
                         rest of it. End each line, and then flush it.";
const AS_FOR_KATTIS: &str = "It exits with 42 or 43, as one for Kattis does, and so may take its \
                             second file for the answer. Give the order of its files.";
const ENDED_EARLY: &str = "Your program had ended by then. An interactor should reject a dialogue that \
                           stops early, as it would any other mistake.";

pub struct InteractorProgram {
    judge: Judge,
    /// It judges what the interactor writes to its output file.
    checker: Option<CheckerProgram>,
}

/// How both sides ended.
struct Ending {
    program: Finished,
    interactor: Judgement,
    order: Order,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// The interactor ended before it could tell that the program had.
    InteractorFirst,
    ProgramFirst,
    /// The program was stopped for waiting, when the transcript had this length.
    Stalled {
        said: usize,
        is_interactors_turn: bool,
        has_open_line: bool,
    },
    /// The interactor slept on, even at the end of its input.
    InteractorHangs,
}

impl InteractorProgram {
    pub fn new(program: Program, checker: Option<CheckerProgram>) -> Self {
        Self { judge: Judge::new(program), checker }
    }

    /// The interactor, and any checker.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.judge.program].into_iter().chain(self.checker.iter().map(CheckerProgram::program))
    }

    /// Runs `program` against the interactor, which alone gets the input and the answer.
    pub(crate) fn converse(
        &self,
        program: Command,
        limits: Limits,
        input: &[u8],
        answer: &[u8],
    ) -> io::Result<Finished> {
        let papers = self.judge.papers([input, b"", answer], b"")?;
        // The sides take turns. Waking another core for each would treble the program's CPU time.
        let (ending, mut record) = os::on_one_core(|| -> io::Result<_> {
            let (relay, [programs_ends, interactors_ends]) = Relay::start()?;
            let interactor =
                Side::start(papers.command()?, interactors_ends, self.judge.program.limits)?;
            let program = Side::start(program, programs_ends, limits)?;
            Ok((self.run_both(program, interactor, papers, &relay)?, relay.finish()))
        })?;
        let Ending { mut program, interactor, order } = ending;
        let has_crashed = interactor.exit_code.is_none();
        let (ruling, unjudged) = self.final_ruling(interactor, input, answer)?;
        let ruled = verdict(program.outcome.fault.take(), ruling, has_crashed, order, &mut record);
        let (fault, failure) = match ruled {
            Ok(fault) => (fault, None),
            Err(failure) => (None, Some(failure)),
        };
        let Record { transcript, programs_output, .. } = record;
        (program.outcome.stdout, program.outcome.fault) = (programs_output, fault);
        program.outcome.dialogue = Some(Box::new(Dialogue { transcript, failure, unjudged }));
        Ok(program)
    }

    /// Neither side sees the end of its input until the other is reaped, so which ended first is no race.
    fn run_both(
        &self,
        mut program: Side,
        mut interactor: Side,
        papers: Papers,
        relay: &Relay,
    ) -> io::Result<Ending> {
        match watch::until_one_ends(&mut program, &mut interactor, relay)? {
            First::Interactor(stopped) => {
                let (finished, pipes) = interactor.finish(stopped)?;
                let interactor = self.judge.judgement(papers, finished)?;
                let mut stopped = None;
                if interactor.ruling == Ruling::Right {
                    drop(pipes);
                    stopped = program.running.watch(|| None)?;
                }
                let (program, _) = program.finish(stopped)?;
                Ok(Ending { program, interactor, order: Order::InteractorFirst })
            }
            First::Program(stopped) => {
                let is_stalled = stopped.is_some();
                let (program, pipes) = program.finish(stopped)?;
                let (said, last_speaker, has_open_line) = {
                    let record = relay.record();
                    (record.transcript.len(), record.last_speaker, record.has_open_line())
                };
                let has_last_word = last_speaker == Some(Speaker::Interactor);
                // A program may crash on the "-1" with which an interactor takes its leave.
                let order = if program.outcome.fault.is_some()
                    && has_last_word
                    && interactor.is_exiting()?
                {
                    Order::InteractorFirst
                } else if is_stalled {
                    let has_open_line = has_open_line && !has_last_word;
                    Order::Stalled {
                        said,
                        is_interactors_turn: !has_last_word && !has_open_line,
                        has_open_line,
                    }
                } else {
                    Order::ProgramFirst
                };
                drop(pipes);
                let stopped = interactor.running.watch(|| None)?;
                let order = if stopped.is_some() { Order::InteractorHangs } else { order };
                let interactor = self.judge.judgement(papers, interactor.finish(stopped)?.0)?;
                Ok(Ending { program, interactor, order })
            }
        }
    }

    /// The interactor's ruling, or the checker's after it. If there is no checker, this also gives
    /// what the interactor wrote for one.
    fn final_ruling(
        &self,
        judgement: Judgement,
        input: &[u8],
        answer: &[u8],
    ) -> io::Result<(Ruling, Vec<u8>)> {
        let Judgement { ruling, exit_code, may_mistake_its_files, first_words, written, .. } =
            judgement;
        let bad_mark =
            first_words.iter().find(|word| mark::says_wrong(word) && exit_code == Some(0));
        let ruling = match (ruling, bad_mark, &self.checker) {
            _ if may_mistake_its_files && !answer.trim_ascii().is_empty() => {
                Ruling::Unsound(AS_FOR_KATTIS.to_owned())
            }
            (Ruling::Right, Some(word), _) => Ruling::Unsound(format!(
                "It says \"{}\", but exits with 0. Make it exit with 1.",
                abridge(word.as_bytes())
            )),
            (Ruling::Right, _, None) => return Ok((Ruling::Right, written)),
            (Ruling::Right, _, Some(checker)) => {
                match checker.check([input, &written, answer], checker.time_limit())? {
                    Ruling::Unsound(cause) | Ruling::TooSlow(cause) | Ruling::Trouble(cause) => {
                        Ruling::Unsound(format!("The checker fails on what it wrote. {cause}"))
                    }
                    ruling => ruling,
                }
            }
            (ruling, ..) => ruling,
        };
        Ok((ruling, Vec::new()))
    }
}

/// The program's fault if it has one, or else as the error, how the interactor has failed.
fn verdict(
    programs_fault: Option<Fault>,
    ruling: Ruling,
    interactor_has_crashed: bool,
    order: Order,
    record: &mut Record,
) -> Result<Option<Fault>, String> {
    if record.is_flooded_by(Speaker::Interactor) {
        return Err("It printed without end, and was stopped.".to_owned());
    } else if record.is_flooded_by(Speaker::Program) {
        return Ok(Some(too_much_output()));
    }
    let was_cut_off = matches!(order, Order::ProgramFirst | Order::Stalled { .. });
    let rejection = match ruling {
        Ruling::Right => None,
        Ruling::Wrong(cause) | Ruling::FailsAnAssertion(cause) => {
            Some(Fault { verdict: Verdict::WrongAnswer, cause })
        }
        // Many an interactor crashes when its input ends, which the program's fault has caused.
        _ if interactor_has_crashed && was_cut_off && programs_fault.is_some() => None,
        failure if interactor_has_crashed && was_cut_off => {
            return Err(format!("{}\n{ENDED_EARLY}", failure.text()));
        }
        failure => return Err(failure.text().to_owned()),
    };
    let mut fault = match order {
        Order::InteractorFirst => rejection.or(programs_fault),
        _ => programs_fault.or(rejection),
    };
    if let (Order::Stalled { said, is_interactors_turn, has_open_line }, Some(fault)) =
        (order, &mut fault)
    {
        // Exiting flushes what the interactor has held back. "-1" is just how it rejects.
        let late = record.line_from(said).trim_ascii();
        if is_interactors_turn && !late.is_empty() && late != b"-1" {
            return Err(format!(
                "Each side waited for the other, and the interactor printed \"{}\" only once its input had \
                 ended. So its output was probably not flushed. If it was, then yours was not.",
                abridge(late)
            ));
        }
        record.transcript.truncate(said);
        fault.cause += &format!("\n{}", if has_open_line { OPEN_LINE } else { NOT_FLUSHED });
    }
    Ok(fault)
}

impl Interactor for InteractorProgram {
    fn replay(
        &self,
        [input, said, answer]: [&[u8]; 3],
        time_limit: Duration,
    ) -> io::Result<Replayed> {
        let judgement = self.judge.run([input, b"", answer], said, time_limit)?;
        let has_listened = judgement.has_read_stdin;
        let (ruling, unjudged) = self.final_ruling(judgement, input, answer)?;
        Ok(Replayed { ruling, has_listened, unjudged })
    }
}
