//! Builds programs a few at a time, and lets the work begin before the builds with checks are done.

use crate::Program;
use anyhow::Result;
use bouton_search::lock;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

type Step<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Does `work` once each program has its plain build. At most `jobs` compilers run at once.
pub fn while_building<T>(
    programs: &[&Program],
    jobs: usize,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let (mut steps, mut results) = (VecDeque::<Step>::new(), Vec::new());
    for program in programs {
        let (sender, result) = channel();
        steps.push_back(Box::new(move || drop(sender.send(program.build_plain()))));
        results.push(result);
    }
    steps.extend(programs.iter().map(|program| Box::new(|| program.build_checked()) as Step));
    let (threads, steps) = (jobs.min(steps.len()), Mutex::new(steps));
    let next_step = || lock(&steps).pop_front();
    thread::scope(|scope| {
        for _ in 0..threads {
            thread::Builder::new()
                .spawn_scoped(scope, || std::iter::from_fn(next_step).for_each(|step| step()))?;
        }
        let built = results.iter().try_for_each(|result| result.recv()?);
        built.and_then(|()| work()).inspect_err(|_| lock(&steps).clear())
    })
}
