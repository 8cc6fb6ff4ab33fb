//! The sources of a search's inputs, and how they share its time.
//!
//! The next input always comes from the source that has spent the least for its share. Each source
//! has random choices of its own, so the same answers give it the same inputs.

use super::choices::{Choices, seeded};
use super::fresh::{self, Fresh};
use super::mutate::Mutator;
use super::opening::{self, LONG};
use super::pack::{MAX_CASES, MAX_WEIGHT, pack};
use super::pool::{AnswerKind, Pool};
use super::random::Generator;
use super::recipe::Recipe;
use super::sweep::Sweep;
use crate::harness::format::{Input, Value, read_whole};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// What a run is taken to cost until it is measured, and what each value and each case adds. These
/// are about right for Python.
const RUN: Duration = Duration::from_millis(25);
const VALUE: Duration = Duration::from_nanos(2500);
const CASE: Duration = Duration::from_micros(150);
/// A batch that takes this much longer than its source's quickest run was too large.
const SLOW_BATCH: Duration = Duration::from_millis(150);
/// After this many values' worth of tries with nothing new, a random source has run dry.
const PATIENCE: usize = 100_000;
/// Keeps the memory of a long search bounded.
const MAX_REMEMBERED: usize = 3_000_000;

/// What is asked of the reference for an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It must answer, and no clock leaves the input out.
    Essential,
    /// A sample or a stated limit, which is worth a wait.
    Limit,
    Ordinary,
    /// Cases that were joined to save runs, and may be split again.
    Batch,
}

enum Source<'a> {
    Given(VecDeque<Input>),
    Sweep(Sweep<'a>),
    Table(VecDeque<Recipe>),
    Fresh(Fresh),
    Mutants,
    /// Mutants that grow to a length up to this.
    Grown(usize),
    /// The input with the greatest answer so far, grown a few times longer.
    Record,
}

/// A source with its account.
struct Lane<'a> {
    source: Source<'a>,
    generator: Generator<'a>,
    role: Role,
    share: f64,
    start: Duration,
    random: Box<dyn FnMut() -> u64>,
    made: usize,
    spent: Duration,
    quickest: Duration,
    slowest: Duration,
    /// The work done since it last gave something new.
    idle_work: usize,
    batch_size: usize,
}

/// When to stop.
#[derive(Clone, Copy)]
pub(crate) enum End {
    At(Instant),
    /// When the costs add up to this. The tables of the opening may go on to twice as much.
    Cost(Duration),
}

impl End {
    pub(crate) const NEVER: Self = Self::Cost(Duration::from_secs(1 << 40));

    pub(crate) fn deadline(self) -> Option<Instant> {
        if let Self::At(end) = self { Some(end) } else { None }
    }
}

pub(crate) struct Drawn {
    pub(crate) input: Input,
    pub(crate) role: Role,
    lane: usize,
    estimate: Duration,
    time_to_make: Duration,
}

/// What came of an input that passed.
#[derive(Default)]
pub(crate) struct Feedback {
    /// Unless the reference gave none.
    pub(crate) answer: Option<AnswerKind>,
    /// Without it, the estimate stands, and the clock has no say in what comes next.
    pub(crate) time: Option<Duration>,
    pub(crate) was_split: bool,
}

pub(crate) struct Sources<'a> {
    lanes: Vec<Lane<'a>>,
    seed: u64,
    pub(crate) pool: Pool,
    /// The inputs that have come, and the cases that have come in a batch.
    seen: FxHashSet<(bool, u64)>,
    /// Those that the reference was not given time for, and which may come again as a limit.
    unanswered: FxHashSet<u64>,
    /// The rest of a batch whose cases did not all fit.
    waiting: Vec<Drawn>,
}

impl<'a> Sources<'a> {
    /// `constants` are those of the program's source, and `time` is how long the search is to take.
    pub(crate) fn new(
        generator: Generator<'a>,
        constants: &[Value],
        seed: u64,
        time: Duration,
    ) -> Self {
        use Role::{Batch, Limit, Ordinary};
        use Source::{Fresh, Given, Grown, Mutants, Table};
        let (format, mut sources) = (generator.format, Self::first(generator, seed));
        // A source's share of the time, and how far into the search it starts, are in hundredths.
        // Costly inputs wait, so that a tiny wrong answer is reported ahead of a time-out.
        let mut add = |source, generator, role, share: f64, start: u32| {
            sources.add(source, generator, role, share).start = time * start / 100
        };
        add(Given(opening::neighbours(format).into()), generator, Batch, 5.0, 0);

        // Rows that could be cases may as well be the points of one case, so they come both ways,
        // unless a problem's own shapes show what a case is.
        let ways: &[_] = match (format.max_cases() > 1, generator.shapes.is_empty()) {
            (false, _) => &[(generator, Ordinary)],
            (true, false) => &[(generator.of_cases(), Batch)],
            (true, true) => &[(generator, Ordinary), (generator.of_cases(), Batch)],
        };
        for &(generator, role) in ways {
            let sweep = if role == Batch { Sweep::of_cases(format) } else { Sweep::new(format) };
            let mut short = vec![
                (Fresh(fresh::ties), 10.0, 0),
                (Fresh(fresh::values), 12.0, 0),
                (Source::Sweep(sweep), 7.0, 0),
                (Mutants, 26.0, 1),
                (Table(opening::thresholds(generator, constants).into()), 7.0, 3),
            ];
            if generator.max_length() > 10 {
                short.extend([
                    (Table(opening::short_lengths(generator, constants).into()), 6.0, 0),
                    (Fresh(fresh::medium), 6.0, 2),
                    (Grown(generator.max_length().min(LONG / 4)), 6.0, 3),
                ]);
            }
            for (source, share, start) in short {
                add(source, generator, role, share / ways.len() as f64, start);
            }
        }

        // Where nothing bounds the cases, only one long case can be too slow.
        let generator = if format.is_open_ended() { generator.of_cases() } else { generator };
        let bulk = opening::bulk(generator, constants).into_iter().map(|(_, recipe)| recipe);
        add(
            Table(opening::long_lengths(generator, constants).into()),
            generator,
            Ordinary,
            4.0,
            10,
        );
        add(Table(opening::limits(generator).into()), generator, Limit, 12.0, 14);
        add(Table(bulk.collect()), generator, Limit, 10.0, 20);
        if generator.max_length() > LONG / 4 {
            add(Source::Record, generator, Ordinary, 6.0, 10);
            add(Grown(generator.max_length()), generator, Ordinary, 4.0, 20);
            add(Fresh(fresh::long), generator, Ordinary, 4.0, 30);
        }
        sources
    }

    /// The smallest input and then short ones, each to be run alone. They learn if `learns`.
    pub(crate) fn short(generator: Generator<'a>, learns: bool, seed: u64) -> Self {
        let mut sources = Self::first(generator, seed);
        sources.add(Source::Fresh(fresh::ties), generator, Role::Ordinary, 1.0);
        sources.add(Source::Fresh(fresh::values), generator, Role::Ordinary, 1.0);
        if learns {
            sources.add(
                Source::Sweep(Sweep::new(generator.format)),
                generator,
                Role::Ordinary,
                1.0,
            );
            sources.add(Source::Mutants, generator, Role::Ordinary, 2.0);
        }
        sources
    }

    /// The first sample and the smallest input, which come before any other, and the other samples.
    fn first(generator: Generator<'a>, seed: u64) -> Self {
        let format = generator.format;
        let samples: Vec<Input> =
            format.samples.iter().filter_map(|text| read_whole(format, text).ok()).collect();
        let essential =
            samples.first().cloned().into_iter().chain(Sweep::new(format).inputs().next());
        let (lanes, seen, unanswered, waiting) = Default::default();
        let pool = Pool::new(samples.clone());
        let mut sources = Self { lanes, seed, pool, seen, unanswered, waiting };
        sources.add(Source::Given(essential.collect()), generator, Role::Essential, f64::INFINITY);
        sources.add(Source::Given(samples.into()), generator, Role::Limit, 20.0);
        sources
    }

    fn add(
        &mut self,
        source: Source<'a>,
        generator: Generator<'a>,
        role: Role,
        share: f64,
    ) -> &mut Lane<'a> {
        let index = self.lanes.len();
        self.lanes.push(Lane {
            source,
            generator,
            role,
            share,
            start: Duration::ZERO,
            random: Box::new(seeded(self.seed, index)),
            made: 0,
            spent: Duration::ZERO,
            quickest: Duration::MAX,
            slowest: Duration::ZERO,
            idle_work: 0,
            batch_size: 1,
        });
        &mut self.lanes[index]
    }

    /// Whether every valid input has been drawn.
    pub(crate) fn is_exhaustive(&self) -> bool {
        self.lanes.iter().any(|lane| {
            lane.role == Role::Ordinary
                && matches!(&lane.source, Source::Sweep(sweep) if sweep.is_over())
        })
    }

    /// Whether there is nothing new to draw.
    pub(crate) fn is_dry(&self) -> bool {
        self.is_exhaustive() || self.lanes.iter().all(Lane::is_dry)
    }

    pub(crate) fn spent(&self) -> Duration {
        self.lanes.iter().map(|lane| lane.spent).sum()
    }

    pub(crate) fn draw(&mut self, end: End) -> Option<Drawn> {
        while self.waiting.is_empty() && !self.is_exhaustive() {
            let (started, spent) = (Instant::now(), self.spent());
            let open =
                self.lanes.iter().enumerate().filter(|(_, lane)| lane.is_open(end, started, spent));
            let (index, _) = open.min_by(|(_, a), (_, b)| a.turn().total_cmp(&b.turn()))?;
            self.lanes[index].generator.deadline = end.deadline();
            let (inputs, tries) = self.new_inputs(index);
            let lane = &mut self.lanes[index];
            // Tries that give nothing cost too, or a source could stall the search.
            if inputs.is_empty() {
                lane.spent += match end {
                    End::At(_) if lane.quickest < Duration::MAX => started.elapsed(),
                    _ => VALUE * tries as u32,
                };
            }
            for input in inputs.into_iter().rev() {
                let (estimate, time_to_make) = (lane.estimate(&input), started.elapsed());
                lane.spent += estimate;
                self.waiting.push(Drawn {
                    input,
                    role: lane.role,
                    lane: index,
                    estimate,
                    time_to_make,
                });
            }
        }
        self.waiting.pop()
    }

    /// One input of the lane's source or a batch of them, if new, and the work that was wasted.
    fn new_inputs(&mut self, index: usize) -> (Vec<Input>, usize) {
        if self.seen.len() > MAX_REMEMBERED {
            (self.seen, self.unanswered) = Default::default();
        }
        let lane = &mut self.lanes[index];
        let (format, role) = (lane.generator.format, lane.role);
        let is_joined = role == Role::Batch && !matches!(lane.source, Source::Given(_));
        let (wanted, mut inputs) = (if is_joined { lane.batch_size } else { 1 }, Vec::new());
        let (mut weight, mut wasted) = (0, 0);
        while inputs.len() < wanted
            && weight < MAX_WEIGHT * 9 / 10
            && wasted < 100 * wanted
            && !lane.is_dry()
        {
            let input = lane.make(&self.pool);
            let work = input.as_ref().map_or_else(|| format.min_weight(), Input::weight);
            let is_new = |input: &Input| {
                let fingerprint = input.fingerprint();
                self.seen.insert((is_joined, fingerprint))
                    || role == Role::Limit && self.unanswered.remove(&fingerprint)
            };
            match input.filter(is_new) {
                Some(input) => {
                    (weight, lane.idle_work) = (weight + work, 0);
                    inputs.push(input);
                }
                None => {
                    (wasted, lane.idle_work) = (wasted + work + 100, lane.idle_work + work + 100)
                }
            }
        }
        if is_joined {
            lane.batch_size = (4 * wanted).min(format.max_cases()).min(MAX_CASES);
            inputs = pack(format, &inputs);
        }
        (inputs, wasted)
    }

    pub(crate) fn learn(&mut self, drawn: Drawn, feedback: Feedback) {
        let (lane, mut was_slow) = (&mut self.lanes[drawn.lane], false);
        if let Some(time) = feedback.time.map(|time| time + drawn.time_to_make) {
            lane.spent = lane.spent + time - drawn.estimate;
            (lane.quickest, lane.slowest) = (lane.quickest.min(time), lane.slowest.max(time));
            was_slow = time > 2 * lane.quickest + SLOW_BATCH;
        }
        match (drawn.role, feedback.answer) {
            (Role::Batch, _) if was_slow || feedback.was_split => {
                lane.batch_size = drawn.input.cases(lane.generator.format).div_ceil(8)
            }
            (Role::Batch, _) => {}
            (_, Some(answer)) => self.pool.offer(&drawn.input, answer),
            (Role::Ordinary, None) => drop(self.unanswered.insert(drawn.input.fingerprint())),
            (_, None) => {}
        }
    }
}

impl Lane<'_> {
    /// About how far into the search its next input is due, in seconds.
    fn turn(&self) -> f64 {
        self.start.as_secs_f64() + self.spent.as_secs_f64() * 100.0 / self.share
    }

    fn is_dry(&self) -> bool {
        match &self.source {
            Source::Given(inputs) => inputs.is_empty(),
            Source::Table(recipes) => recipes.is_empty(),
            Source::Sweep(sweep) => sweep.is_over() || self.idle_work > 100 * PATIENCE,
            _ => self.idle_work > PATIENCE,
        }
    }

    fn is_open(&self, end: End, now: Instant, spent: Duration) -> bool {
        !self.is_dry()
            && match (end, &self.source) {
                _ if self.role == Role::Essential => true,
                // A run that is under way is finished, so a slow one is not started at the last moment.
                (End::At(end), _) => now + self.slowest / 2 < end,
                (End::Cost(most), Source::Given(_) | Source::Table(_)) => spent < 2 * most,
                (End::Cost(most), _) => spent < most,
            }
    }

    fn make(&mut self, pool: &Pool) -> Option<Input> {
        let (generator, choices) = (self.generator, &mut Choices(&mut self.random));
        self.made += 1;
        match &mut self.source {
            Source::Given(inputs) => inputs.pop_front(),
            Source::Sweep(sweep) => sweep.step(),
            Source::Table(recipes) => generator.input(&recipes.pop_front()?, choices),
            Source::Fresh(recipe) => {
                generator.input(&fresh::eased_in(recipe(generator, choices), self.made), choices)
            }
            Source::Mutants | Source::Grown(_) | Source::Record if pool.is_empty() => {
                generator.input(&fresh::ties(generator, choices), choices)
            }
            Source::Mutants => Mutator { generator, pool, choices }.mutant(),
            Source::Record => Mutator { generator, pool, choices }.next_record(),
            Source::Grown(longest) => {
                let length = *longest / choices.any_count(*longest / 16);
                Mutator { generator, pool, choices }.grown(length)
            }
        }
    }

    fn estimate(&self, input: &Input) -> Duration {
        let format = self.generator.format;
        let cases = if self.role == Role::Batch { input.cases(format) as u32 } else { 0 };
        // Where a case has no list, its values decide how long the oracle takes, and it can be slow.
        let is_a_game = !self.generator.shapes.is_empty() && format.case_sizes().count() == 0;
        RUN + VALUE * input.weight() as u32 + if is_a_game { RUN } else { CASE } * cases
    }
}
