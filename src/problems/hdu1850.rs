//! HDU-1850: count the winning moves of each Nim position.

use super::nim;
use super::words::few;
use crate::harness::{Case, Layout, Problem, Shape, Statement};
use crate::oracle::nim::{Move, winning_moves};
use crate::{Answer, Unjudged};
use arbitrary::Unstructured;
use bouton_search::{ShrinkCandidatesOf, counted};

/// HDU-1850: the number of winning moves of a Nim position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hdu1850;

impl Problem for Hdu1850 {
    fn statement(&self) -> Statement {
        Statement {
            name: "hdu1850",
            layout: Layout::Counted,
            count: 2..=100,
            values: 1..=1_000_000,
            sample: &[&[5, 7, 9]],
        }
    }

    fn answer(&self, piles: &[u64]) -> Result<Answer<String>, Unjudged> {
        Ok(winning_moves(piles)?.map(|moves| moves.len().to_string()))
    }

    fn shapes(&self) -> Vec<Shape> {
        nim::shapes()
    }

    fn shrink_candidates(&self) -> &'static [ShrinkCandidatesOf] {
        nim::SHRINK_CANDIDATES
    }

    fn small_case(&self, bytes: &mut Unstructured) -> arbitrary::Result<Case> {
        nim::small_case(*self.statement().count.start(), bytes)
    }

    fn explain(&self, piles: &[u64], printed: &[&str]) -> Option<String> {
        let moves = winning_moves(piles).ok()?.value;
        let [line] = printed else { return None };
        let claimed = line.parse().ok().filter(|&claimed: &i128| claimed != moves.len() as i128)?;
        if moves.is_empty() {
            return Some(format!("You count {claimed}. {}", nim::every_move_loses(piles)?));
        }
        let name = |&step: &Move| format!("{} in pile {}", nim::arrow(step), step.pile + 1);
        let (count, list) =
            (counted(moves.len() as u64, "winning move"), few(moves.iter().map(name), ", "));
        Some(format!("You count {claimed}, but the position has {count}: {list}."))
    }
}
