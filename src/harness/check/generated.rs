//! The inputs that the user's generator prints: which of them are used, and what to tell of the rest.

use super::task::{Error, Task};
use super::workers::lock;
use crate::harness::format::{Input, InvalidInput, ReadError, read_whole};
use crate::harness::generate::Aim;
use crate::harness::report::{Example, Gap};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// With room to count on from any of them, a seed still fits an `int`.
const SEEDS: u64 = 2_000_000_000;
/// Fewer runs than this say little of a generator.
const ENOUGH_RUNS: u64 = 20;
/// A generator that is seeded by the clock changes its input within this time.
const STUCK: Duration = Duration::from_secs(2);

pub(super) struct Generated<'a> {
    task: &'a Task<'a>,
    next_seed: AtomicU32,
    started: Instant,
    log: Mutex<Log>,
}

/// It holds a few words for each run of a process, and so stays small.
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
    seeds: FxHashMap<(Aim, u64), u32>,
    shorter_than: Option<usize>,
}

impl<'a> Generated<'a> {
    /// The seeds of a default check are 1, 2, 3 and so on, as in a stress script.
    pub(super) fn new(task: &'a Task<'a>, seed: u64) -> Self {
        let next_seed = AtomicU32::new(1 + (seed.wrapping_mul(1_000_003) % SEEDS) as u32);
        Self { task, next_seed, started: Instant::now(), log: Mutex::default() }
    }

    pub(super) fn next_seed(&self) -> u32 {
        self.next_seed.fetch_add(1, Relaxed)
    }

    /// The input for this seed, unless it is invalid, has come before or is no longer of interest.
    pub(super) fn input(&self, seed: u32, aim: Aim) -> Result<Option<Input>, Error> {
        let Some(generator) = self.task.users_generator else { return Ok(None) };
        let printed = generator(seed)?;
        let (text, input) = (FxBuildHasher.hash_one(&printed), self.read(&printed));
        let mut log = lock(&self.log);
        log.runs += 1;
        log.repeats += u64::from(std::mem::replace(&mut log.latest, text) == text);
        let is_new = log.texts.insert(text);
        match input {
            Ok(input) if log.shorter_than.is_some_and(|most| input.weight() >= most) => Ok(None),
            Ok(input) => {
                let key = (aim, input.fingerprint());
                // One that was under way beside a failure may have failed too, unheeded.
                let is_unused = log.shorter_than.is_some() || !log.seeds.contains_key(&key);
                log.seeds.entry(key).or_insert(seed);
                Ok(is_unused.then_some(input))
            }
            Err(fault) => {
                log.invalid += u64::from(is_new);
                if log.shortest_invalid.as_ref().is_none_or(|it| printed.len() < it.input.len()) {
                    let input = String::from_utf8_lossy(&printed).into_owned();
                    let cause = format!("seed {seed}, {fault}.");
                    log.shortest_invalid = Some(Example { input, cause });
                }
                Ok(None)
            }
        }
    }

    fn read(&self, printed: &[u8]) -> Result<Input, InvalidInput> {
        let format = &*self.task.format;
        if printed.trim_ascii().is_empty() {
            return Err(InvalidInput::new(1, "it printed nothing"));
        } else if format.is_free_text() {
            let text = String::from_utf8(printed.to_vec());
            let text = text.map_err(|_| InvalidInput::new(1, "the input is not UTF-8"))?;
            return Ok(Input::verbatim(format, text, 1));
        }
        let reading = self.task.read(printed).map_err(ReadError::into_invalid)?;
        match reading.unread_line {
            Some(line) => Err(InvalidInput::new(line, "numbers go on after the closing line")),
            None => read_whole(format, &reading.clean),
        }
    }

    pub(super) fn seed_of(&self, input: &Input) -> Option<u32> {
        let log = lock(&self.log);
        let seed = |aim| log.seeds.get(&(aim, input.fingerprint())).copied();
        seed(Aim::WrongAnswers).or(seed(Aim::Overflows))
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
            return Err(io::Error::other(invalid.to_string()).into());
        }
        let repeats = (runs >= ENOUGH_RUNS / 4 && 4 * log.repeats >= 3 * runs)
            .then_some(Gap::GeneratorRepeats { runs, different });
        Ok(repeats.into_iter().chain(invalid).collect())
    }
}
