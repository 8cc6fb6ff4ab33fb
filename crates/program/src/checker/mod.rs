//! Asks a checker about an output.

pub(crate) mod judgement;
pub(crate) mod mark;

use crate::Program;
use bouton_search::{Checker, Ruling, abridge, lock};
use judgement::{Judge, Judgement};
use std::io;
use std::sync::Mutex;
use std::time::Duration;

const AS_FOR_KATTIS: &str = "It reads the output from standard input, as for Kattis, and takes the \
                             file with the output for the answer.";

pub struct CheckerProgram {
    judge: Judge,
    /// How it last marked a right answer, as it exited with 0.
    usual_marks: Mutex<Option<[String; 3]>>,
}

impl CheckerProgram {
    pub fn new(program: Program) -> Self {
        Self { judge: Judge::new(program), usual_marks: Mutex::default() }
    }

    pub fn program(&self) -> &Program {
        &self.judge.program
    }

    /// The ruling for exit code 0. Some checkers end so after any output, and give their verdict in
    /// words or as a score. That shows as a mark which the answer itself does not get.
    fn acceptance(
        &self,
        texts: [&[u8]; 3],
        marks: [String; 3],
        time_limit: Duration,
    ) -> io::Result<Ruling> {
        let [input, output, answer] = texts;
        let says_right = marks.iter().any(|mark| mark::says_right(mark));
        let lower = |right: &[String; 3]| {
            let mut pairs = marks.iter().zip(right);
            pairs.find_map(|(mark, right)| mark::is_below(mark, right, output).then_some(mark))
        };
        let mut bad_mark = marks.iter().find(|mark| mark::says_wrong(mark));
        let is_unusual = lock(&self.usual_marks).as_ref().is_none_or(|it| lower(it).is_some());
        if output == answer {
            *lock(&self.usual_marks) = Some(marks.clone());
        } else if is_unusual && !says_right && !answer.trim_ascii().is_empty() {
            let own = self.judge.run([input, answer, answer], answer, time_limit)?;
            bad_mark = bad_mark.or(lower(&own.first_words).filter(|_| own.exit_code == Some(0)));
            *lock(&self.usual_marks) = Some(own.first_words);
        }
        let says = match bad_mark.map(|mark| abridge(mark.as_bytes())) {
            None => return Ok(Ruling::Right),
            Some(mark) if mark.is_empty() => {
                "It says less of this output than of the answer".to_owned()
            }
            Some(mark) => format!("It says \"{mark}\" of this output"),
        };
        Ok(Ruling::Unsound(format!(
            "{says}, but exits with 0. Make it exit with 1, or if it means to accept, start with \"ok\"."
        )))
    }
}

impl Checker for CheckerProgram {
    fn time_limit(&self) -> Duration {
        self.program().time_limit()
    }

    fn check(&self, texts: [&[u8]; 3], time_limit: Duration) -> io::Result<Ruling> {
        let [input, output, answer] = texts;
        let Judgement {
            ruling, exit_code, may_mistake_its_files, has_read_stdin, first_words, ..
        } = self.judge.run(texts, output, time_limit)?;
        let needs_the_second_file = || {
            let run = self.judge.run([input, b"", answer], output, time_limit);
            run.map(|run| run.exit_code != exit_code)
        };
        let reads_stdin_unasked = may_mistake_its_files && has_read_stdin && !output.is_empty();
        Ok(match ruling {
            Ruling::Right if exit_code == Some(0) => {
                self.acceptance(texts, first_words, time_limit)?
            }
            Ruling::Right if reads_stdin_unasked && needs_the_second_file()? => {
                Ruling::Unsound(AS_FOR_KATTIS.to_owned())
            }
            ruling => ruling,
        })
    }
}
