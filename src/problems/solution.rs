//! The solutions of each problem, as programs under test.

use super::{Hdu1850, Hdu2176, Swust99};
use crate::harness::{Outcome, Subject};
use crate::solutions::io::backend::Backend;
use crate::solutions::{self, Error, Solve, short};
use bouton_search::run_in_process;
use std::io::{self, Read, Write};

/// One way to solve a problem. As a [`Subject`], it is held to the exact bytes of the answer, and
/// gets many cases in a run even where the statement has one.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// What a report calls it.
    pub name: &'static str,
    /// The program.
    pub solve: Solve,
}

impl Subject for Solution {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(run_in_process(|stdout| {
            (self.solve)(&mut input.as_bytes(), stdout).map_err(|error| error.to_string())
        }))
    }

    fn is_strict(&self) -> bool {
        true
    }
}

macro_rules! solutions {
    ($problem:ident, $module:ident) => {
        impl $problem {
            /// The program that ships, the same as a processor without AVX2 runs it, and the one
            /// that `bouton source --short` prints.
            pub const SOLUTIONS: [Solution; 3] = [
                Solution { name: "the vector path", solve: solutions::$module::solve },
                Solution {
                    name: "the portable path",
                    solve: |input, output| {
                        solutions::$module::solve_on(Backend::Portable, input, output)
                    },
                },
                Solution {
                    name: "the short solution",
                    solve: |input, output| on_streams(short::$module::solve, input, output),
                },
            ];
        }
    };
}

solutions!(Hdu2176, hdu2176);
solutions!(Hdu1850, hdu1850);
solutions!(Swust99, swust99);

/// A short solution goes from text to text.
fn on_streams(
    solve: fn(&str, &mut String) -> Result<(), String>,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut printed = String::new();
    let end = solve(&io::read_to_string(input).map_err(Error::Read)?, &mut printed);
    output.write_all(printed.as_bytes()).map_err(Error::Write)?;
    end.map_err(|cause| Error::Read(io::Error::other(cause)))
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::harness::{Problem, Small};
    use crate::solutions::io::reached;
    use arbitrary::{Arbitrary, Unstructured};
    use std::fs;

    /// The vector routines that a target's seeds reach. The other solutions must reach none.
    fn reached_by_seeds<P: Problem + Default>(solutions: [Solution; 3]) -> Vec<String> {
        let name = P::default().statement().name;
        let [vector, portable, short] = solutions.map(|solution| {
            let seeds = fs::read_dir(format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR")));
            for seed in seeds.unwrap() {
                let bytes = fs::read(seed.unwrap().path()).unwrap();
                let input = Small::<P>::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
                input.assert_solved_by(solution.name, &solution);
            }
            reached::take()
        });
        assert_eq!([portable, short].concat(), [""; 0]);
        vector
    }

    #[test]
    fn the_seeds_reach_each_vector_routine() {
        if !is_x86_feature_detected!("avx2") {
            return;
        }
        let all =
            ["print::select", "print::spell", "read::line_breaks", "read::scan", "vectorised"];
        assert_eq!(reached_by_seeds::<Hdu2176>(Hdu2176::SOLUTIONS), all);
        assert_eq!(reached_by_seeds::<Hdu1850>(Hdu1850::SOLUTIONS), all[2..]);
        assert_eq!(reached_by_seeds::<Swust99>(Swust99::SOLUTIONS), all[2..4]);
    }
}
