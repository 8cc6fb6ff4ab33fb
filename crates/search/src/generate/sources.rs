//! All the sources of a search. The next input comes from the one that has spent the least for its
//! share, and none comes twice.

use super::aim::Aim;
use super::choices::seeded;
use super::generator::Generator;
use super::pool::{AnswerKind, Pool};
use super::screening::Score;
use super::shares;
use super::source::{Made, Origin, Plan, Role, Source};
use bouton_format::{MAX_VALUES, Value};
use rustc_hash::FxHashSet;
use std::mem::take;
use std::time::{Duration, Instant};

/// Keeps the memory of a long search bounded.
const MAX_REMEMBERED: usize = 1_500_000;
/// Tries that give nothing new cost too, or a source that repeats itself would stall the search.
const A_WASTED_VALUE: Duration = Duration::from_micros(1);

/// How the cost of a run is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// It is estimated from the input, so the seed alone fixes what is tried.
    Counted,
    /// It is measured, since a brute force may take any time.
    Measured,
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

    /// The same, or this long from now if that is later.
    pub(crate) fn at_least(self, time: Duration) -> Self {
        self.deadline().map_or(self, |end| Self::At(end.max(Instant::now() + time)))
    }

    /// Whether it is too late for an input of this role.
    pub(crate) fn excludes(self, role: Role) -> bool {
        !role.is_never_late() && self.deadline().is_some_and(|end| Instant::now() > end)
    }
}

pub(crate) struct Drawn {
    pub(crate) made: Made,
    source: usize,
    charged: Duration,
}

/// What came of an input that passed.
#[derive(Default)]
pub(crate) enum Feedback {
    Answer(AnswerKind),
    NoAnswer,
    WasSplit,
    /// The validator has accepted it, and nothing else was asked.
    Accepted,
    Refused,
    /// It was not run, or needed no answer.
    #[default]
    None,
}

pub(crate) struct Sources<'a> {
    pub(crate) aim: Aim,
    all: Vec<Source<'a>>,
    clock: Clock,
    time: Duration,
    pub(crate) pool: Pool,
    /// The inputs that have come alone, the cases that have come in a batch, and the screened inputs.
    seen: [FxHashSet<u64>; 3],
    /// Those that the reference was not given time for, and which may come again as a limit.
    unanswered: FxHashSet<u64>,
    /// Cases that are made together may not fit in one batch.
    waiting: Vec<Drawn>,
}

impl<'a> Sources<'a> {
    /// `constants` are those of the program's source, and `time` is how long the search is to take.
    pub(crate) fn new(
        aim: Aim,
        generator: Generator<'a>,
        constants: &[Value],
        has_users_generator: bool,
        seed: u64,
        clock: Clock,
        time: Duration,
    ) -> Self {
        let mut plans = match generator.format.is_free_text() {
            true => Vec::new(),
            false => shares::for_a_search(aim, generator, constants),
        };
        plans.extend(has_users_generator.then(|| shares::for_users_generator(generator)));
        Self::of(aim, plans, seed, clock, time)
    }

    /// Only short inputs, each alone. If they are to get answers, there are mutants among them.
    pub(crate) fn short(generator: Generator<'a>, has_answers: bool, seed: u64) -> Self {
        let plans = shares::for_short_inputs(generator, has_answers);
        Self::of(Aim::WrongAnswers, plans, seed, Clock::Counted, Duration::from_secs(1))
    }

    fn of(aim: Aim, plans: Vec<Plan<'a>>, seed: u64, clock: Clock, time: Duration) -> Self {
        let pool = Pool::new(plans[0].generator.format.sample_inputs());
        let source = |(stream, plan)| Source::new(plan, seeded(seed, stream));
        let all = plans.into_iter().enumerate().map(source).collect();
        let (seen, unanswered, waiting) = Default::default();
        Self { aim, all, clock, time, pool, seen, unanswered, waiting }
    }

    /// Once every input has been drawn, those that got no answer may come again, smallest first.
    pub(crate) fn second_tries(&mut self) -> Option<Self> {
        (self.is_exhaustive() && !self.unanswered.is_empty()).then(|| {
            let plans = vec![shares::for_second_tries(self.all[0].plan.generator)];
            let (seen, unanswered) = (take(&mut self.seen), take(&mut self.unanswered));
            Self { seen, unanswered, ..Self::of(self.aim, plans, 0, self.clock, self.time) }
        })
    }

    /// Whether every valid input has been drawn.
    pub(crate) fn is_exhaustive(&self) -> bool {
        let mut alone = self.all.iter().filter(|source| source.plan.role != Role::Batch);
        alone.any(|source| {
            matches!(&source.plan.origin, Origin::Sweep(sweep) if sweep.is_over())
                && source.plan.generator.format.max_weight() <= MAX_VALUES
        })
    }

    /// Whether there is nothing new to draw.
    pub(crate) fn is_dry(&self) -> bool {
        self.is_exhaustive() || self.all.iter().all(Source::is_dry)
    }

    pub(crate) fn spent(&self) -> Duration {
        self.all.iter().map(|source| source.account.spent).sum()
    }

    pub(crate) fn draw(&mut self, end: End) -> Option<Drawn> {
        while self.waiting.is_empty() && !self.is_exhaustive() {
            let (index, started) = (self.next_due(end)?, Instant::now());
            let source = &mut self.all[index];
            self.seen
                .iter_mut()
                .filter(|seen| seen.len() > MAX_REMEMBERED)
                .for_each(FxHashSet::clear);
            source.plan.generator.deadline = end.deadline();
            let (inputs, wasted) = source.take(&self.pool, |Made { input, role, .. }| {
                let ([alone, in_batches, screened], fingerprint) =
                    (&mut self.seen, input.fingerprint());
                match role {
                    Role::Generated | Role::Step => true,
                    Role::Batch => in_batches.insert(fingerprint),
                    Role::Screened => screened.insert(fingerprint),
                    Role::Limit => {
                        alone.insert(fingerprint) || self.unanswered.remove(&fingerprint)
                    }
                    _ => alone.insert(fingerprint),
                }
            });
            source.account.spent += match self.clock {
                Clock::Counted => A_WASTED_VALUE * wasted as u32,
                Clock::Measured => started.elapsed(),
            };
            for made in inputs.into_iter().rev() {
                let charged = source.estimate(&made.input);
                source.account.spent += charged;
                self.waiting.push(Drawn { made, source: index, charged });
            }
        }
        self.waiting.pop()
    }

    pub(crate) fn drop_users_generator(&mut self) {
        self.drop(|origin| matches!(origin, Origin::Users));
    }

    /// One time-out is enough.
    pub(crate) fn drop_worst_cases(&mut self) {
        self.drop(|origin| matches!(origin, Origin::Screening(_) | Origin::Extension(_)));
    }

    fn drop(&mut self, goes: fn(&Origin) -> bool) {
        self.all.iter_mut().for_each(|it| it.account.is_dropped |= goes(&it.plan.origin));
    }

    fn next_due(&self, end: End) -> Option<usize> {
        let (now, spent) = (Instant::now(), self.spent());
        let has_time = |source: &Source| match (end, &source.plan.origin) {
            _ if source.plan.role.is_never_late() || source.is_urgent() => true,
            (_, Origin::Users) if source.account.spent.is_zero() => true,
            // A run that is under way is finished, so a slow one is not started at the last moment.
            (End::At(end), _) => now + source.account.slowest / 2 < end,
            (End::Cost(most), Origin::Given(_) | Origin::Table(_)) => spent < 2 * most,
            (End::Cost(most), _) => spent < most,
        };
        let open =
            self.all.iter().enumerate().filter(|(_, source)| !source.is_dry() && has_time(source));
        open.min_by(|(_, a), (_, b)| a.turn(self.time).total_cmp(&b.turn(self.time)))
            .map(|(index, _)| index)
    }

    /// `score` is that of the program's run, if there was one.
    pub(crate) fn learn(
        &mut self,
        drawn: Drawn,
        feedback: Feedback,
        score: Option<Score>,
        time: Duration,
    ) {
        let Made { input, role, family, climb } = drawn.made;
        let time = (self.clock == Clock::Measured).then_some(time);
        let was_split = matches!(feedback, Feedback::WasSplit);
        self.all[drawn.source].settle(&input, drawn.charged, time, was_split);
        match (role, &feedback) {
            // A batch's output does not tell which of its cases had the rare answer.
            (Role::Batch, _) => {}
            (_, &Feedback::Answer(answer)) => self.pool.offer(&input, answer),
            (Role::Ordinary, Feedback::NoAnswer) if self.unanswered.len() < MAX_REMEMBERED => {
                self.unanswered.insert(input.fingerprint());
            }
            (Role::Limit, Feedback::Refused) => self.start_extending(),
            _ => {}
        }
        match (&mut self.all[drawn.source].plan.origin, family, climb) {
            (Origin::Screening(screening), Some(family), _) => screening.record(family, score),
            (Origin::Extension(Some(extension)), _, Some(climb)) => {
                extension.record(climb, input, matches!(feedback, Feedback::Accepted));
            }
            _ => {}
        }
    }

    fn start_extending(&mut self) {
        for source in &mut self.all {
            if let Origin::Extension(extension) = &mut source.plan.origin {
                extension.get_or_insert_default();
            }
        }
    }
}
