//! The inputs that the user's generator prints: which of them are used, and what to tell of the rest.

use super::error::Error;
use super::task::Task;
use crate::generate::Aim;
use crate::lock;
use crate::report::{Example, Gap};
use bouton_format::{Input, InvalidInput, MAX_VALUES, ReadError, read_whole, render};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// With room to count on from any of them, a seed still fits an `int`.
const SEEDS: u64 = 2_000_000_000;
/// Fewer runs than this say little of a generator.
const ENOUGH_RUNS: u64 = 20;
/// A generator that is seeded by the clock changes its input within this time.
const STUCK: Duration = Duration::from_secs(2);

pub(super) struct Generated<'a> {
    task: &'a Task<'a>,
    pub(super) first_seed: u32,
    next_seed: AtomicU32,
    started: Instant,
    log: Mutex<Log>,
}

/// Beside `uninspected`, it holds a few words for each run of a process, and so stays small.
#[derive(Default)]
struct Log {
    runs: u64,
    /// The latest text, and how often one was the same as the one before.
    latest: u64,
    repeats: u64,
    texts: FxHashSet<u64>,
    invalid: u64,
    shortest_invalid: Option<Example>,
    /// The seed of each input that was used.
    seeds: FxHashMap<u64, u32>,
    /// The build with checks starts with these, since the generator may never print them again.
    uninspected: VecDeque<Input>,
    weight_kept: usize,
    shorter_than: Option<usize>,
}

impl Log {
    fn wants(&self, input: &Input) -> bool {
        self.shorter_than.is_none_or(|most| input.weight() < most)
    }
}

impl<'a> Generated<'a> {
    /// The seeds of a default check are 1, 2, 3 and so on, as in a stress script.
    pub(super) fn new(task: &'a Task<'a>, seed: u64) -> Self {
        let first_seed = 1 + (seed.wrapping_mul(1_000_003) % SEEDS) as u32;
        let (next_seed, started) = (AtomicU32::new(first_seed), Instant::now());
        Self { task, first_seed, next_seed, started, log: Mutex::default() }
    }

    pub(super) fn next_seed(&self) -> u32 {
        self.next_seed.fetch_add(1, Relaxed)
    }

    /// The input for this seed, unless it is invalid, has come before or is no longer of interest.
    pub(super) fn input(&self, seed: u32, aim: Aim) -> Result<Option<Input>, Error> {
        if aim == Aim::Defects
            && let mut log = lock(&self.log)
            && let Some(input) = log.uninspected.pop_front()
        {
            return Ok(log.wants(&input).then_some(input));
        }
        let printed = self.print(seed)?;
        let (text, input) = (FxBuildHasher.hash_one(&printed), self.valid_input(&printed)?);
        let mut log = lock(&self.log);
        log.runs += 1;
        log.repeats += u64::from(std::mem::replace(&mut log.latest, text) == text);
        let is_new = log.texts.insert(text);
        let input = match input {
            Ok(input) => input,
            Err(fault) => {
                log.invalid += u64::from(is_new);
                let cause = format!("seed {seed}, {fault}.");
                Example::keep_shortest(&mut log.shortest_invalid, &printed, cause);
                return Ok(None);
            }
        };
        log.seeds.entry(input.fingerprint()).or_insert(seed);
        if is_new && aim == Aim::WrongAnswers && log.weight_kept + input.weight() <= MAX_VALUES {
            log.weight_kept += input.weight();
            log.uninspected.push_back(input.clone());
        }
        // One that was under way beside a failure may have failed too, unheeded.
        let is_due = is_new || aim == Aim::Defects || log.shorter_than.is_some();
        Ok((is_due && log.wants(&input)).then_some(input))
    }

    fn print(&self, seed: u32) -> io::Result<String> {
        self.task.users_generator.map_or(Ok(String::new()), |generator| generator(seed))
    }

    fn valid_input(&self, printed: &str) -> Result<Result<Input, String>, Error> {
        let format = &*self.task.format;
        Ok(match self.read(printed) {
            // With no format there are no other inputs, so refusals count as the search's own.
            Ok(input) if format.is_free_text() => Ok(input),
            Ok(input) if self.task.objection(&render(format, &input), true)?.is_none() => Ok(input),
            Ok(_) => Err("the validator refuses it".to_owned()),
            Err(fault) => Err(fault.to_string()),
        })
    }

    fn read(&self, printed: &str) -> Result<Input, InvalidInput> {
        let format = &*self.task.format;
        if printed.trim().is_empty() {
            return Err(InvalidInput::new(1, "it printed nothing"));
        } else if format.is_free_text() {
            return Ok(Input::verbatim(format, printed.to_owned(), 1));
        }
        let reading = self.task.read(printed.as_bytes()).map_err(ReadError::into_invalid)?;
        match reading.unread_line {
            Some(line) => Err(InvalidInput::new(line, "numbers go on after the closing line")),
            None => read_whole(format, &reading.clean),
        }
    }

    /// The seed that gives this very text again. A generator that reads the clock instead prints
    /// the same for any seed.
    pub(super) fn seed_of(&self, input: &Input) -> Option<u32> {
        let (text, seed) =
            (&*input.verbatim.as_ref()?.text, *lock(&self.log).seeds.get(&input.fingerprint())?);
        (self.print(seed).ok()? == *text && self.print(seed + 1).ok()? != *text).then_some(seed)
    }

    pub(super) fn want_shorter_than(&self, input: &Input) {
        lock(&self.log).shorter_than = Some(input.weight());
    }

    /// Whether it has only ever printed one input.
    pub(super) fn is_stuck(&self) -> bool {
        let log = lock(&self.log);
        log.texts.len() == 1 && log.runs >= ENOUGH_RUNS && self.started.elapsed() > STUCK
    }

    /// # Errors
    /// None of its inputs was valid.
    pub(super) fn gaps(&self) -> Result<Vec<Gap>, Error> {
        let log = lock(&self.log);
        let (runs, different) = (log.runs, log.texts.len() as u64);
        let invalid = log.shortest_invalid.clone().map(|example| Gap::GeneratorInvalid {
            inputs: log.invalid,
            total: different,
            examples: vec![example],
        });
        let was_needed = runs >= ENOUGH_RUNS || self.task.format.is_free_text();
        if let Some(invalid) = invalid.as_ref().filter(|_| log.seeds.is_empty() && was_needed) {
            return Err(Error::other(format!("the generator gave no valid input. {invalid}")));
        }
        let repeats = (runs >= ENOUGH_RUNS / 4 && 4 * log.repeats >= 3 * runs
            || runs > 1 && different == 1)
            .then_some(Gap::GeneratorRepeats { runs, different });
        Ok(repeats.into_iter().chain(invalid).collect())
    }
}
