//! A few threads that take numbered jobs and hand back their results.

use crate::lock;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::{io, thread};

pub(super) struct Workers<Job, Done> {
    jobs: Sender<(usize, Job)>,
    results: Receiver<(usize, thread::Result<Done>)>,
    /// Whether results are handed back in the order of their jobs, or as they come.
    keeps_order: bool,
    early: BTreeMap<usize, Done>,
    started: usize,
    finished: usize,
}

impl<Job: Send, Done: Send> Workers<Job, Done> {
    /// The threads end when this is dropped. `work` also gets the number of its job.
    pub(super) fn spawn<'scope>(
        scope: &'scope thread::Scope<'scope, '_>,
        threads: usize,
        keeps_order: bool,
        work: &'scope (dyn Fn(usize, Job) -> Done + Sync),
    ) -> io::Result<Self>
    where
        Job: 'scope,
        Done: 'scope,
    {
        let ((jobs, queue), (reply, results)) = (channel(), channel());
        let queue = Arc::new(Mutex::new(queue));
        for index in 0..threads {
            let (queue, reply) = (queue.clone(), reply.clone());
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                for (number, job) in std::iter::from_fn(|| lock(&queue).recv().ok()) {
                    let done = catch_unwind(AssertUnwindSafe(|| work(number, job)));
                    let _ = reply.send((number, done));
                }
            });
            // A further thread that cannot be started only makes the work slower.
            if index == 0 {
                spawned?;
            }
        }
        Ok(Self { jobs, results, keeps_order, early: BTreeMap::new(), started: 0, finished: 0 })
    }

    pub(super) fn unfinished(&self) -> usize {
        self.started - self.finished
    }

    pub(super) fn start(&mut self, job: Job) {
        let _ = self.jobs.send((self.started, job));
        self.started += 1;
    }

    /// Waits for a result, unless no job is unfinished.
    pub(super) fn finish(&mut self) -> Option<(usize, Done)> {
        while self.unfinished() > 0 {
            let is_due = |number: usize| !self.keeps_order || number == self.finished;
            if self.early.first_key_value().is_some_and(|(&number, _)| is_due(number)) {
                self.finished += 1;
                return self.early.pop_first();
            }
            let (number, done) = self.results.recv().ok()?;
            self.early.insert(number, done.unwrap_or_else(|panic| resume_unwind(panic)));
        }
        None
    }
}
