//! Watches both sides of a dialogue until one of them ends, and holds each to its own time.

use super::relay::{Ends, Relay};
use crate::limits::{Activity, Limits, MAX_OUTPUT, Tick};
use crate::os::Core;
use crate::run::{Finished, Running, Step};
use bouton_search::Fault;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

/// If both sides are seen to wait on their pipes for this long, neither will ever be answered.
const STANDSTILL: Duration = Duration::from_millis(400);
/// After this many changes of speaker, a dialogue counts as long.
const MANY_TURNS: u64 = 40;
/// How long an interactor may take to exit after its last words.
const TIME_TO_EXIT: Duration = Duration::from_millis(200);

pub(super) struct Side {
    running: Running,
    /// What its last tick showed, and whether nothing had been said since the one before.
    activity: Activity,
    is_quiet: bool,
    transcript_length: usize,
    /// It holds this side's ends of the pipes. Until it is dropped, the other side cannot tell that
    /// this one has ended.
    command: Option<Command>,
}

/// What ends the time in which both sides run. A fault is the reason to stop that side, which has
/// waited for too long.
pub(super) enum First {
    Interactor(Option<Fault>),
    Program(Option<Fault>),
    /// Each seems to wait for the other.
    Standstill,
}

impl Side {
    pub(super) fn start(mut command: Command, ends: Ends, limits: Limits) -> io::Result<Self> {
        let stdout = Some(ends.stdout.into());
        let running = Running::start(command.stdin(ends.stdin), stdout, limits, MAX_OUTPUT)?;
        Ok(Self {
            running,
            activity: Activity::Busy,
            is_quiet: false,
            transcript_length: 0,
            command: Some(command),
        })
    }

    /// Also gives what holds its pipes open.
    pub(super) fn finish(self, stopped: Option<Fault>) -> io::Result<(Finished, Option<Command>)> {
        Ok((self.running.finish(stopped)?, self.command))
    }

    /// For when the other side has ended. Gives the reason to stop it, unless its run is over.
    pub(super) fn watch_alone(&mut self, relay: &Relay) -> io::Result<Option<Fault>> {
        while let Step::Going(tick) = self.running.step(true)? {
            if let Some(fault) = tick.and_then(|tick| self.charge(tick, None, relay)) {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }

    /// Whether it ends by itself within a moment, rather than wait for more input.
    pub(super) fn is_exiting(&mut self) -> io::Result<bool> {
        let started = Instant::now();
        while let Step::Going(tick) = self.running.step(true)? {
            let is_idle = tick.is_some_and(|tick| tick.activity != Activity::Busy);
            if is_idle || started.elapsed() > TIME_TO_EXIT {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Time that it spends waiting for the other side is not its own. If anything was said since
    /// the last tick, it cannot have slept throughout.
    fn charge(&mut self, tick: Tick, other: Option<Activity>, relay: &Relay) -> Option<Fault> {
        let length = relay.record().transcript.len();
        self.is_quiet = std::mem::replace(&mut self.transcript_length, length) == length;
        self.activity = tick.activity;
        match (tick.activity, other) {
            (Activity::OnAPipe, Some(Activity::Busy | Activity::Asleep))
            | (Activity::Asleep, Some(Activity::Busy)) => None,
            _ if self.is_quiet => self.running.charge(tick),
            _ => self.running.charge(Tick { activity: Activity::Busy, ..tick }),
        }
    }
}

pub(super) fn until_one_ends(
    program: &mut Side,
    interactor: &mut Side,
    relay: &Relay,
) -> io::Result<First> {
    let mut standstill = Duration::ZERO;
    loop {
        // The interactor is looked at last, so that it is first if both have ended meanwhile.
        let programs_step = program.running.step(true)?;
        let Step::Going(interactors_tick) = interactor.running.step(false)? else {
            return Ok(First::Interactor(None));
        };
        let Step::Going(programs_tick) = programs_step else { return Ok(First::Program(None)) };
        share_a_core_if_long(relay, [program, interactor]);
        if let Some(tick) = programs_tick {
            let stopped = program.charge(tick, Some(interactor.activity), relay);
            let are_both = |activity| {
                program.is_quiet && [program.activity, interactor.activity] == [activity; 2]
            };
            standstill = if are_both(Activity::OnAPipe) {
                standstill + tick.waited()
            } else {
                Duration::ZERO
            };
            // Where the system does not show what they wait for, only the limits on waiting tell.
            if standstill > STANDSTILL || stopped.is_some() && are_both(program.activity) {
                return Ok(First::Standstill);
            } else if stopped.is_some() {
                return Ok(First::Program(stopped));
            } else if are_both(Activity::OnAPipe) || are_both(Activity::Asleep) {
                // The interactor may have closed its output, for the program to read to the end.
                interactor.command = None;
            }
        }
        let charge = |tick| interactor.charge(tick, Some(program.activity), relay);
        if let Some(fault) = interactors_tick.and_then(charge) {
            return Ok(First::Interactor(Some(fault)));
        }
    }
}

/// Waking another core for each turn would treble the program's CPU time. Until then, the sides
/// gain from starting side by side.
fn share_a_core_if_long(relay: &Relay, sides: [&Side; 2]) {
    let mut record = relay.record();
    if record.turns > MANY_TURNS && record.core.is_none() {
        let core = record.core.insert(Core::take());
        sides.iter().for_each(|side| side.running.keep_on(core));
    }
}
