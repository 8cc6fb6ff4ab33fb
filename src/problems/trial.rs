//! What a headline fuzz target draws.

use super::variants::{Solution, Variant};
use crate::harness::{Problem, Small};
use arbitrary::{Arbitrary, Unstructured};
use std::fmt;

/// Cases that the exhaustive search can answer, which variant of a solution is to answer them,
/// and where its reads are cut.
pub struct Trial<P> {
    variant: u8,
    read_sizes: [usize; 2],
    /// The cases.
    pub cases: Small<P>,
}

impl<P> Trial<P> {
    /// One for each input, so that the fuzzer spends its time on the one with most left to cover.
    pub fn variant(&self, solution: Solution) -> Variant<'_> {
        let variants = solution.variants(&self.read_sizes);
        variants[usize::from(self.variant) % variants.len()]
    }
}

impl<'a, P: Problem + Default> Arbitrary<'a> for Trial<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let (variant, read_sizes) = bytes.arbitrary::<(u8, [u8; 2])>()?;
        Ok(Self { variant, read_sizes: read_sizes.map(usize::from), cases: bytes.arbitrary()? })
    }
}

/// The judge's text, so that `cargo fuzz fmt` shows that.
impl<P: Problem> fmt::Debug for Trial<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cases.fmt(f)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::problems::{Hdu1850, Hdu2176, Swust99};
    use crate::solutions::io::reached;
    use std::collections::BTreeSet;
    use std::fs;

    /// The vector routines that a target's seeds reach. The other variants must reach none.
    fn reached_by_seeds<P: Problem + Default>(solution: Solution) -> Vec<String> {
        let name = P::default().statement().name;
        let seeds = fs::read_dir(format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR")));
        let [mut vector, mut others] = [BTreeSet::new(), BTreeSet::new()];
        for seed in seeds.unwrap() {
            let bytes = fs::read(seed.unwrap().path()).unwrap();
            let trial = Trial::<P>::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
            let variant = trial.variant(solution);
            assert!(trial.cases.compare(&variant).unwrap().failure.is_none());
            let is_vector = variant.to_string().starts_with("the vector path");
            if is_vector { &mut vector } else { &mut others }.extend(reached::take());
        }
        assert_eq!(others, BTreeSet::new());
        vector.into_iter().collect()
    }

    #[test]
    fn the_seeds_reach_each_vector_routine() {
        if !is_x86_feature_detected!("avx2") {
            return;
        }
        let all =
            ["print::select", "print::spell", "read::line_breaks", "read::scan", "vectorised"];
        assert_eq!(reached_by_seeds::<Hdu2176>(Solution::HDU2176), all);
        assert_eq!(reached_by_seeds::<Hdu1850>(Solution::HDU1850), all[2..]);
        assert_eq!(reached_by_seeds::<Swust99>(Solution::SWUST99), all[2..4]);
    }
}
