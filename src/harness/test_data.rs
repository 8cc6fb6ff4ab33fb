//! Test files for a judge, from the same probes that a search uses.

use super::plan::Probe;
use super::{Judge, Layout};
use crate::Unjudged;

/// With its output beside each input, and an index, this stays within 40 files.
const MOST_INPUTS: usize = 19;

/// An input for a judge, with the oracle's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestFile {
    /// What it probes.
    pub purpose: String,
    /// How many cases it holds.
    pub cases: usize,
    /// The input, in the statement's exact layout.
    pub input: String,
    /// The right output.
    pub output: String,
}

impl Judge<'_> {
    /// Up to 19 test files, which depend on the seed alone.
    ///
    /// # Errors
    /// The oracle cannot answer one of their cases.
    pub fn test_data(&self, seed: u64) -> Result<Vec<TestFile>, Unjudged> {
        let (shapes, layout) = (self.problem.shapes(), self.statement.layout);
        let count = *self.statement.count.end();
        let mut probes = vec![
            (Probe::Sample, "the sample".to_owned()),
            (Probe::Small, "the very smallest".to_owned()),
            (Probe::Neighbours, "each tiny case after each other one".to_owned()),
        ];
        probes.extend(shapes.iter().map(|&shape| (Probe::Sizes(shape), shape.name.to_owned())));
        probes.extend(shapes.iter().map(|&shape| {
            (Probe::Large { shape, count }, format!("{}, at full size", shape.name))
        }));

        let mut files: Vec<TestFile> = Vec::new();
        for (place, (probe, purpose)) in probes.into_iter().enumerate() {
            let mut cases = self.cases(probe, seed, place);
            if layout == Layout::Pair {
                cases.truncate(1);
            }
            let input = layout.render(&cases);
            if !cases.is_empty() && files.iter().all(|file| file.input != input) {
                let (count, output) = (cases.len(), self.question(cases)?.expected());
                files.push(TestFile { purpose, cases: count, input, output });
            }
            if files.len() == MOST_INPUTS {
                break;
            }
        }
        Ok(files)
    }
}
