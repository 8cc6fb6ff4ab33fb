//! Every `tests/regressions/PROBLEM/*.in`, which may go beyond the statement's limits, meets all
//! that a fuzz target compares.

use crate::agreement::{assert_euclid_agrees, assert_nim_agrees};
use crate::readers::compare_readers;
use bouton::harness::{Judge, Layout, Problem};
use bouton::problems::{Hdu1850, Hdu2176, Solution, Swust99};
use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn is_an_input(path: &Path) -> bool {
    path.extension() == Some("in".as_ref())
}

fn replay(problem: &dyn Problem, solutions: [Solution; 3], path: &Path) {
    // This is shown only if the test fails, and then the last file named is the one at fault.
    println!("Replaying {}", path.display());
    let is_pair = problem.statement().layout == Layout::Pair;
    let count = if is_pair { 2..=2 } else { 1..=10_000_000 };
    let judge = Judge::new(problem).with_limits(count, 0..=u64::MAX);
    let file = fs::read(path).unwrap();
    let cases = judge.read(&file).unwrap_or_else(|error| panic!("{error}"));
    for case in &cases {
        if is_pair {
            assert_euclid_agrees(case[0], case[1]);
        } else {
            assert_nim_agrees(case);
        }
    }
    for solution in solutions {
        let report = judge.replay(&solution, &cases, false).unwrap();
        assert!(report.failure.is_none(), "In {}:\n{report}", solution.name);
    }
    compare_readers(&file, &[1, 70]).unwrap_or_else(|difference| panic!("{difference}"));
}

#[test]
fn saved_inputs_agree_with_the_oracle() {
    let problems: [(&dyn Problem, _); 3] = [
        (&Hdu2176, Hdu2176::SOLUTIONS),
        (&Hdu1850, Hdu1850::SOLUTIONS),
        (&Swust99, Swust99::SOLUTIONS),
    ];
    let mut replayed = 0;
    let all = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions"));
    for folder in all.filter(|path| path.is_dir() || is_an_input(path)) {
        let named = problems.iter().find(|(problem, _)| folder.ends_with(problem.statement().name));
        let &(problem, solutions) =
            named.unwrap_or_else(|| panic!("{} is not the folder of a problem", folder.display()));
        for path in entries(&folder).filter(|path| is_an_input(path)) {
            replay(problem, solutions, &path);
            replayed += 1;
        }
    }
    assert!(replayed >= problems.len());
}
