use crate::PROBLEMS;
use bouton::harness::{Judge, Layout};
use bouton::internal::Solution;
use std::fs;
use std::path::Path;

/// Every `tests/regressions/PROBLEM/*.in`, which may go beyond the statement's limits.
#[test]
fn saved_inputs_agree_with_the_oracle() {
    let mut replayed = 0;
    for folder in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions")).unwrap()
    {
        let folder = folder.unwrap().path();
        let Ok(files) = fs::read_dir(&folder) else { continue };
        let named = PROBLEMS
            .into_iter()
            .zip([Solution::HDU2176, Solution::HDU1850, Solution::SWUST99])
            .find(|((problem, _), _)| folder.ends_with(problem.statement().name));
        let ((problem, _), solution) =
            named.unwrap_or_else(|| panic!("{} names no problem", folder.display()));
        let count = if problem.statement().layout == Layout::Pair { 2..=2 } else { 1..=10_000_000 };
        let judge = Judge::new(problem).with_limits(count, 0..=u64::MAX);
        for path in files
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension() == Some("in".as_ref()))
        {
            let name = path.display();
            let cases = judge
                .read(&fs::read(&path).unwrap())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            for variant in solution.variants(&[]).into_iter().chain(solution.variants(&[1, 70])) {
                let report = judge
                    .replay(&variant, &cases, false)
                    .unwrap_or_else(|error| panic!("{name}: {error}"));
                assert!(report.failure.is_none(), "{name}, in {variant}:\n{report}");
            }
            replayed += 1;
        }
    }
    assert!(replayed >= PROBLEMS.len());
}
