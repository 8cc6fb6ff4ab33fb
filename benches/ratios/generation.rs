//! The time to make a long input that has a structure, against that for a tree.

use crate::median;
use crate::table::{Table, Target};
use anyhow::{Result, ensure};
use bouton_search::{load, preview, task};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

const ROUNDS: u64 = 15;
const TREE: &str = "n\nrepeat n-1: u v\nn = 2e5\n1 <= u, v <= n\ntree (u, v)";
const GRAPH: &str = "n m\nrepeat m: u v\nn = 2e5\nm = 2e5\n1 <= u, v <= n\n\
                     graph (u, v)\nconnected (u, v)";
const QUERIES: &str = "n q\nrepeat q: one of\n  1 l r x\n  2 l r\nn = 2e5\nq = 2e5\n\
                       1 <= l <= r <= n\n1 <= x <= 1e9";

/// Gives the milliseconds that a preview takes, by its seed.
fn timer(notation: &str) -> Result<impl Fn(u64) -> Result<f64>> {
    let task = task(Arc::new(load(notation, "format", &[])?), None);
    Ok(move |seed| {
        let started = Instant::now();
        let inputs = preview(&task, seed, 1);
        ensure!(inputs.iter().any(|it| it.lines().count() >= 200_000), "no input was made");
        Ok(started.elapsed().as_secs_f64() * 1e3)
    })
}

pub(crate) fn against_a_tree(_: &Path, table: &mut Table) -> Result<()> {
    let tree = timer(TREE)?;
    for (name, notation) in
        [("A connected graph of 200,000 nodes", GRAPH), ("200,000 mixed queries", QUERIES)]
    {
        let own = timer(notation)?;
        let round = |seed| Ok([own(seed)?, tree(seed)?]);
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let times =
            [0, 1].map(|side| format!("{:.0} ms", median(rounds.iter().map(|round| round[side]))));
        let ratio = median(rounds.iter().map(|[ours, theirs]| ours / theirs));
        table.row([name, "a tree of 200,000 nodes"], times, ratio, Target::AtMost(2.0));
    }
    Ok(())
}
