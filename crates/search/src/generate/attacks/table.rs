//! The known attacks. `bouton cases` has room for only the first few that suit a format.

use super::{Attack, Shape, graphs, numbers};
use crate::report::Verdict::{TimeLimit, WrongAnswer};

pub(super) static ATTACKS: &[Attack] = &[
    Attack {
        name: "a node whose distance improves again and again",
        explanation: "Dijkstra's algorithm with no check for stale entries, which scans the edges of that node \
            once for each improvement. Skip an entry whose distance is above the node's present one.",
        verdict: TimeLimit,
        shape: Shape::Graph { needs_weights: true, make: graphs::stale_entries },
    },
    Attack {
        name: "a chain of light edges, with heavy shortcuts along it",
        explanation: SPFA,
        verdict: TimeLimit,
        shape: Shape::Graph { needs_weights: true, make: graphs::random_shortcuts },
    },
    Attack {
        name: "a chain of light edges, with a heavy shortcut from the start to each node",
        explanation: SPFA,
        verdict: TimeLimit,
        shape: Shape::Graph { needs_weights: true, make: graphs::misleading_shortcuts },
    },
    Attack {
        name: "a lollipop, which is a clique with a long path attached",
        explanation: "going over all the edges for each step of depth, or over each pair of neighbours, in a \
            graph that is both dense and deep. Visit each node and each edge once.",
        verdict: TimeLimit,
        shape: Shape::Graph { needs_weights: false, make: graphs::lollipop },
    },
    Attack {
        name: "a tree that is one long path",
        explanation: "a walk along the tree for each query, or other work that grows with its depth. Work out \
            for all nodes at once what the queries need, or jump by powers of 2.",
        verdict: TimeLimit,
        shape: Shape::Tree(|child| child - 1),
    },
    Attack {
        name: "a maze that is one winding corridor",
        explanation: "a sweep of the grid, or a copy of the path, for each step of a way that passes half of \
            the cells. Search breadth first, and enter each cell once.",
        verdict: TimeLimit,
        shape: Shape::Grid(|[row, column], width| match row % 4 {
            1 => column + 1 < width,
            3 => column > 0,
            _ => false,
        }),
    },
    Attack {
        name: "a Thue–Morse word",
        explanation: "a polynomial hash that is left to overflow, which is the same for this word and its \
            complement with any odd base. Hash modulo a large prime, with a random base.",
        verdict: WrongAnswer,
        shape: Shape::Words {
            has_second_letter: |word, position| (word + position.count_ones() as usize) % 2 == 1,
            // The hashes collide from 1024 on. At 2048 the complement is also the word reversed.
            lengths: |longest| {
                if longest < 2048 { vec![[1024; 2]] } else { vec![[2048; 2], [8192, 2048]] }
            },
        },
    },
    Attack {
        name: "words of one letter, repeated",
        explanation: "comparing letter by letter from each start, since such words match everywhere. Use the \
            prefix function, the Z function or hashes.",
        verdict: TimeLimit,
        shape: Shape::Words {
            has_second_letter: |_, _| false,
            lengths: |longest| vec![[longest, longest / 2]],
        },
    },
    Attack {
        name: "keys that collide in the hash tables of libstdc++",
        explanation: "an unordered_map or unordered_set, which keeps all multiples of its number of buckets \
            in one list. Use map, sort the keys, or mix a random number into the hash. Only a judge with \
            hacks is likely to have such a test.",
        verdict: TimeLimit,
        shape: Shape::Numbers { least_values: 1_000_000, make: numbers::one_bucket },
    },
    Attack {
        name: "an order in which the middle value is always the greatest",
        explanation: QUICKSORT,
        verdict: TimeLimit,
        shape: Shape::Numbers {
            least_values: 2000,
            make: |range, count| numbers::worst_pivots(range, count, |count| (count - 1) / 2, 1),
        },
    },
    Attack {
        name: "keys that collide in Python's dictionaries",
        explanation: PYTHON,
        verdict: TimeLimit,
        shape: Shape::Numbers {
            least_values: 1_000_000,
            make: |range, count| numbers::one_probe_sequence(range, count, numbers::DICT),
        },
    },
    Attack {
        name: "an order in which the value after the middle is always the greatest",
        explanation: QUICKSORT,
        verdict: TimeLimit,
        shape: Shape::Numbers {
            least_values: 2000,
            make: |range, count| numbers::worst_pivots(range, count, |count| count / 2, 1),
        },
    },
    Attack {
        name: "values that rise to the middle and then fall",
        explanation: QUICKSORT,
        verdict: TimeLimit,
        shape: Shape::Numbers { least_values: 2000, make: numbers::organ_pipe },
    },
    Attack {
        name: "an order in which the median of three values is always nearly the greatest",
        explanation: QUICKSORT,
        verdict: TimeLimit,
        shape: Shape::Numbers {
            least_values: 2000,
            make: |range, count| numbers::worst_pivots(range, count, |count| (count - 1) / 2, 2),
        },
    },
    Attack {
        name: "keys that collide in Python's sets",
        explanation: PYTHON,
        verdict: TimeLimit,
        shape: Shape::Numbers {
            least_values: 1_000_000,
            make: |range, count| numbers::one_probe_sequence(range, count, numbers::SET),
        },
    },
];

const SPFA: &str = "SPFA or Bellman–Ford, which takes the shortcuts first, and then corrects every node \
    again and again. Where no weight is negative, use Dijkstra's algorithm.";
const QUICKSORT: &str = "a quicksort that takes its pivot from a fixed place, and so splits off only a value \
    or two in each pass. Use the library's sort, or choose the pivot at random.";
const PYTHON: &str = "a dict, Counter or set of integers, in which the last key must try the slot of each of \
    the others. Use str(key), sort the keys, or XOR each with a random number. Only a judge with hacks is \
    likely to have such a test.";
