//! Runs a program in dialogue with an interactor. The way in is [`InteractorProgram::converse`].

mod relay;
mod verdict;
mod watch;

use crate::checker::judgement::{Judge, Judgement, Papers};
use crate::checker::mark;
use crate::limits::Limits;
use crate::run::Finished;
use crate::{CheckerProgram, Program};
use bouton_search::{Checker, Dialogue, Interactor, Replayed, Ruling, Verdict, abridge};
use relay::{Record, Relay, Speaker};
use std::io::{self, Read, Write};
use std::process::Command;
use std::time::Duration;
use verdict::{Order, Standstill, decide};
use watch::{First, Side};

const AS_FOR_KATTIS: &str = "It exits with 42 or 43, as one for Kattis does, and so may take its \
                             second file for the answer. Give the order of its files.";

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
        let (relay, [programs_ends, interactors_ends]) = Relay::start()?;
        let program = Side::start(program, programs_ends, limits)?;
        // These are written while the program loads.
        let papers = self.judge.papers([input, b"", answer], b"")?;
        let interactor =
            Side::start(papers.command()?, interactors_ends, self.judge.program.limits)?;
        let Ending { mut program, interactor, order } =
            self.run_both(program, interactor, papers, &relay)?;
        let mut record = relay.finish();

        // On Windows, a failed assertion ends with an exit code.
        let has_crashed = interactor.exit_code.is_none()
            || matches!(interactor.ruling, Ruling::FailsAnAssertion(_));
        let (ruling, unjudged) =
            self.final_ruling(&interactor, record.interactors_last_word(), [input, answer])?;
        let ruled = decide(program.outcome.fault.take(), ruling, has_crashed, order, &mut record);
        let (fault, failure) = match ruled {
            Ok(fault) => (fault, None),
            Err(failure) => (None, Some(failure)),
        };
        let Record { transcript, programs_output, .. } = record;
        (program.outcome.stdout, program.outcome.fault) = (programs_output, fault);
        program.outcome.dialogue = Some(Box::new(Dialogue { transcript, failure, unjudged }));
        Ok(program)
    }

    /// A side's end is kept from the other until it is reaped, so which ended first is no race.
    fn run_both(
        &self,
        mut program: Side,
        mut interactor: Side,
        papers: Papers,
        relay: &Relay,
    ) -> io::Result<Ending> {
        let (stopped, mut order) =
            match watch::until_one_ends(&mut program, &mut interactor, relay)? {
                First::Interactor(stopped) => {
                    let (finished, pipes) = interactor.finish(stopped)?;
                    let interactor = self.judge.judgement(papers, finished)?;
                    let mut stopped = None;
                    if interactor.ruling == Ruling::Right {
                        drop(pipes);
                        stopped = program.watch_alone(relay)?;
                    }
                    let (program, _) = program.finish(stopped)?;
                    return Ok(Ending { program, interactor, order: Order::InteractorFirst });
                }
                First::Program(stopped) => (stopped, Order::ProgramFirst),
                First::Standstill => {
                    let standstill = Standstill::of(&relay.record());
                    (Some(standstill.fault()), Order::Standstill(standstill))
                }
            };
        let (program, pipes) = program.finish(stopped)?;
        // A program may crash on the "-1" with which an interactor takes its leave.
        let is_a_reaction = program.outcome.verdict() == Some(Verdict::RuntimeError)
            && relay.record().has_last_word(Speaker::Interactor);
        if is_a_reaction && interactor.is_exiting()? {
            order = Order::InteractorFirst;
        }
        drop(pipes);
        let stopped = interactor.watch_alone(relay)?;
        if stopped.is_some() {
            order = Order::InteractorHangs;
        }
        let interactor = self.judge.judgement(papers, interactor.finish(stopped)?.0)?;
        Ok(Ending { program, interactor, order })
    }

    /// The interactor's ruling, or the checker's after it. If there is no checker, this also gives
    /// what the interactor wrote for one. `last_word` is the line with which it ended the dialogue.
    fn final_ruling(
        &self,
        judgement: &Judgement,
        last_word: &[u8],
        [input, answer]: [&[u8]; 2],
    ) -> io::Result<(Ruling, Vec<u8>)> {
        let Judgement {
            ruling,
            exit_code,
            may_mistake_its_files,
            first_words,
            message,
            written,
            ..
        } = judgement;
        let last_word = String::from_utf8_lossy(last_word).into_owned();
        let mut remarks = first_words.iter().chain([message, &last_word]);
        let bad_mark = remarks.find(|remark| mark::calls_it_wrong(remark) && *exit_code == Some(0));
        let ruling = match (ruling, bad_mark, &self.checker) {
            _ if *may_mistake_its_files && !answer.trim_ascii().is_empty() => {
                Ruling::Unsound(AS_FOR_KATTIS.to_owned())
            }
            (Ruling::Right, Some(word), _) => Ruling::Unsound(format!(
                "It says \"{}\", but exits with 0. Make it exit with 1.",
                abridge(word.as_bytes())
            )),
            (Ruling::Right, _, None) => return Ok((Ruling::Right, written.clone())),
            (Ruling::Right, _, Some(checker)) => {
                match checker.check([input, written, answer], checker.time_limit())? {
                    Ruling::Unsound(cause) | Ruling::TooSlow(cause) | Ruling::Trouble(cause) => {
                        Ruling::Unsound(format!("The checker fails on what it wrote. {cause}"))
                    }
                    ruling => ruling,
                }
            }
            (ruling, ..) => ruling.clone(),
        };
        Ok((ruling, Vec::new()))
    }
}

impl Interactor for InteractorProgram {
    fn replay(
        &self,
        [input, said, answer]: [&[u8]; 3],
        time_limit: Duration,
    ) -> io::Result<Replayed> {
        let judgement = self.judge.run([input, b"", answer], said, time_limit)?;
        let (ruling, unjudged) = self.final_ruling(&judgement, b"", [input, answer])?;
        Ok(Replayed { ruling, printed: judgement.printed, message: judgement.message, unjudged })
    }

    fn rejects_unheard(
        &self,
        input: &[u8],
        answer: &[u8],
        time_limit: Duration,
    ) -> io::Result<bool> {
        // A file would not show that it was read by way of /dev/stdin.
        let (mut stdin, mut writer) = io::pipe()?;
        writer.write_all(b"\n")?;
        drop(writer);
        let papers = self.judge.papers([input, b"", answer], b"")?;
        let judgement = self.judge.run_command(
            papers.command()?.stdin(stdin.try_clone()?),
            papers,
            time_limit,
        )?;
        Ok(judgement.ruling.is_a_rejection() && stdin.read(&mut [0])? > 0)
    }
}
