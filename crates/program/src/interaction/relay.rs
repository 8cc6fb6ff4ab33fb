//! Passes what each side prints to the other, and keeps the transcript.

use crate::limits::MAX_OUTPUT;
use crate::os::{self, Core};
use bouton_search::lock;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

const READ_SIZE: usize = 1 << 16;
/// Once both sides are gone, only a process that has escaped from one could hold a pipe for longer.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Speaker {
    Program,
    Interactor,
}

impl Speaker {
    fn mark(self) -> &'static [u8] {
        match self {
            Self::Program => b"yours: ",
            Self::Interactor => b"judge: ",
        }
    }
}

#[derive(Default)]
pub(super) struct Record {
    /// Each line starts with the mark of its speaker.
    pub(super) transcript: Vec<u8>,
    /// The program's side alone, as it was printed.
    pub(super) programs_output: Vec<u8>,
    last_speaker: Option<Speaker>,
    /// For each side, whether its last text is still being passed on.
    is_passing: [bool; 2],
    /// How often the speaker has changed.
    pub(super) turns: u64,
    /// Once there is one, the threads of the relay move to it.
    pub(super) core: Option<Core>,
    /// How much of the transcript each has filled.
    shares: [usize; 2],
}

impl Record {
    /// Whether this side has said so much that it is heard no more.
    pub(super) fn is_flooded_by(&self, speaker: Speaker) -> bool {
        self.shares[speaker as usize] > MAX_OUTPUT
    }

    pub(super) fn has_last_word(&self, speaker: Speaker) -> bool {
        self.last_speaker == Some(speaker)
    }

    /// While nothing moves, whether this side has said more than the other's pipe holds.
    pub(super) fn is_unheard(&self, speaker: Speaker) -> bool {
        self.is_passing[speaker as usize]
    }

    pub(super) fn has_open_line(&self) -> bool {
        self.transcript.last().is_some_and(|&byte| byte != b'\n')
    }

    /// The first line from this place of the transcript on, without its mark.
    pub(super) fn line_from(&self, place: usize) -> &[u8] {
        let rest = self.transcript.get(place + Speaker::Interactor.mark().len()..);
        rest.and_then(|rest| rest.split(|&byte| byte == b'\n').next()).unwrap_or_default()
    }

    /// The last line, without its mark, if that is the interactor's.
    pub(super) fn interactors_last_word(&self) -> &[u8] {
        let line = self.transcript.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        line.and_then(|line| line.strip_prefix(Speaker::Interactor.mark())).unwrap_or_default()
    }

    fn add(&mut self, speaker: Speaker, text: &[u8]) {
        let before = self.transcript.len();
        if self.last_speaker.replace(speaker) != Some(speaker) {
            self.turns += 1;
            self.transcript.extend(self.has_open_line().then_some(b'\n'));
        }
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            if !self.has_open_line() {
                self.transcript.extend(speaker.mark());
            }
            self.transcript.extend(line);
        }
        if speaker == Speaker::Program {
            self.programs_output.extend(text);
        }
        self.shares[speaker as usize] += self.transcript.len() - before;
    }
}

/// One side's ends of its two pipes. The other side sees the end of its input only when `stdout`
/// is closed everywhere.
pub(super) struct Ends {
    pub(super) stdin: PipeReader,
    pub(super) stdout: PipeWriter,
}

pub(super) struct Relay {
    record: Arc<Mutex<Record>>,
    /// Nothing is sent. It is disconnected when both threads are done.
    done: Receiver<()>,
}

impl Relay {
    /// Also gives the program's ends, and the interactor's.
    pub(super) fn start() -> io::Result<(Self, [Ends; 2])> {
        let (busy, done) = channel();
        let relay = Self { record: Arc::default(), done };
        let from_program = relay.listen_to(Speaker::Program, busy.clone())?;
        let from_interactor = relay.listen_to(Speaker::Interactor, busy)?;
        let program = Ends { stdin: from_interactor.0, stdout: from_program.1 };
        let interactor = Ends { stdin: from_program.0, stdout: from_interactor.1 };
        Ok((relay, [program, interactor]))
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    /// For when all the ends are closed.
    pub(super) fn finish(self) -> Record {
        let _ = self.done.recv_timeout(TIME_TO_DRAIN);
        std::mem::take(&mut self.record())
    }

    /// Gives the two ends of what acts as one pipe. Its writer gets no error when its reader is gone.
    fn listen_to(
        &self,
        speaker: Speaker,
        busy: Sender<()>,
    ) -> io::Result<(PipeReader, PipeWriter)> {
        let ((mut heard, writer), (reader, mut passed_on)) = (io::pipe()?, io::pipe()?);
        let record = Arc::clone(&self.record);
        thread::Builder::new().spawn(move || {
            let (_busy, mut buffer, mut has_moved) = (busy, vec![0; READ_SIZE], false);
            while let Ok(length @ 1..) = heard.read(&mut buffer) {
                let text = os::as_printed(buffer[..length].to_vec());
                let mut locked = lock(&record);
                locked.add(speaker, &text);
                if locked.is_flooded_by(speaker) {
                    break;
                }
                if let Some(core) = locked.core.as_ref().filter(|_| !has_moved) {
                    core.keep_this_thread();
                    has_moved = true;
                }
                locked.is_passing[speaker as usize] = true;
                drop(locked);
                let _ = passed_on.write_all(&text);
                lock(&record).is_passing[speaker as usize] = false;
            }
        })?;
        Ok((reader, writer))
    }
}

#[test]
fn a_line_keeps_one_mark_however_it_is_cut() {
    let mut record = Record::default();
    record.add(Speaker::Interactor, b"5\n\n");
    record.add(Speaker::Program, b"? ");
    record.add(Speaker::Program, b"3 ");
    record.add(Speaker::Interactor, b"<\n");
    assert_eq!(record.transcript, b"judge: 5\njudge: \nyours: ? 3 \njudge: <\n");
    assert_eq!(record.programs_output, b"? 3 ");
}
