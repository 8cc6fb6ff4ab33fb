//! Reads a checker's verdict, by the conventions of testlib, Kattis and HUSTOJ.

mod mark;

use crate::Program;
use crate::helper::CheckerRun;
use bouton_search::{Checker, Fault, Ruling, Verdict, abridge, escape, lock};
use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The most characters of a checker's message that are kept.
const MAX_MESSAGE: usize = 300;
const AS_FOR_KATTIS: &str = "It reads the output from standard input, as for Kattis, and takes the \
                             file with the output for the answer.";
const ON_FAIL: &str = "In testlib that means that the answer is at fault. Check the reference, or give \
                       one with --against.";
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

pub struct CheckerProgram {
    pub program: Program,
    /// It has exited with 42 or 43, so any other exit code is a failure of its own.
    follows_kattis: AtomicBool,
    /// How it last marked a right answer, as it exited with 0.
    usual_marks: Mutex<Option<[String; 3]>>,
}

impl CheckerProgram {
    pub fn new(program: Program) -> Self {
        Self { program, follows_kattis: AtomicBool::new(false), usual_marks: Mutex::default() }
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
            let own = self.program.run_as_checker([input, answer, answer], answer, time_limit)?;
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
        self.program.time_limit()
    }

    fn check(&self, texts: [&[u8]; 3], time_limit: Duration) -> io::Result<Ruling> {
        let CheckerRun {
            fault,
            exit_code,
            fails_an_assertion,
            reads_stdin_unasked,
            said,
            first_words,
        } = self.program.run_as_checker(texts, texts[1], time_limit)?;
        let message = one_line(&said, exit_code.is_none());
        let is_kattis = matches!(exit_code, Some(KATTIS_ACCEPTS | KATTIS_REJECTS));
        let follows_kattis = self.follows_kattis.fetch_or(is_kattis, Relaxed);
        // With these, testlib gives a score in place of a verdict.
        let is_a_score = message.starts_with("partially correct")
            || message.starts_with("points") && exit_code == Some(7);
        let needs_the_second_file = || {
            let run = self.program.run_as_checker([texts[0], b"", texts[2]], texts[1], time_limit);
            run.map(|run| run.exit_code != exit_code)
        };
        let rejection = || match &*message {
            "" => Ruling::Wrong("The checker refuses it, with no message.".to_owned()),
            _ => Ruling::Wrong(format!("The checker says: {message}")),
        };
        let cause = fault.as_ref().map_or("It ended with exit code 0.", |fault| &fault.cause);
        let in_full = format!("{cause} {message}").trim_end().to_owned();
        Ok(match (exit_code, fault) {
            (_, Some(Fault { verdict: Verdict::TimeLimit, cause })) => Ruling::TooSlow(cause),
            (Some(KATTIS_ACCEPTS), _) if reads_stdin_unasked && needs_the_second_file()? => {
                Ruling::Unsound(AS_FOR_KATTIS.to_owned())
            }
            (Some(KATTIS_ACCEPTS), _) => Ruling::Right,
            (Some(KATTIS_REJECTS), _) => rejection(),
            _ if fails_an_assertion => {
                Ruling::FailsAnAssertion(format!("The checker fails an assertion. {in_full}"))
            }
            _ if follows_kattis => Ruling::Trouble(in_full),
            (Some(_), _) if is_a_score => rejection(),
            (_, None) => self.acceptance(texts, first_words, time_limit)?,
            (Some(1 | 2), _) => rejection(),
            (Some(3), _) if message.starts_with("FAIL") => {
                Ruling::Trouble(format!("{in_full}\n{ON_FAIL}"))
            }
            _ => Ruling::Trouble(in_full),
        })
    }
}

/// The start of a long message, or the end if it is the trace of a crash.
fn one_line(said: &[u8], is_a_trace: bool) -> String {
    let words = Vec::from_iter(String::from_utf8_lossy(said).split_whitespace().map(str::to_owned));
    let text = words.join(" ");
    let skipped = if is_a_trace { text.chars().count().saturating_sub(MAX_MESSAGE) } else { 0 };
    escape(text.chars().skip(skipped).take(MAX_MESSAGE).collect::<String>().as_bytes())
}
