//! The known attacks. `bouton cases` has room for only the first few that suit a format.

use super::{Attack, Shape, graphs, numbers};
use crate::report::Verdict::{TimeLimit, WrongAnswer};

pub(super) static ATTACKS: &[Attack] = &[
    Attack {
        name: "a node whose distance improves again and again",
        explanation: "Dijkstra's algorithm queues that node once for each improvement, and scans all \
            its edges each time. Skip an entry whose distance is above the node's present one.",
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
        explanation: "It is both dense and deep, so a program that goes over the edges once for each \
            step of depth, or for each pair of neighbours, is slow. Visit each node and edge once.",
        verdict: TimeLimit,
        shape: Shape::Graph { needs_weights: false, make: graphs::lollipop },
    },
    Attack {
        name: "a tree that is one long path",
        explanation: "A program that walks up or down the tree for each query takes as many steps as \
            there are nodes. Work out for all nodes at once what the queries need, or jump by powers of 2.",
        verdict: TimeLimit,
        shape: Shape::Tree(|child| child - 1),
    },
    Attack {
        name: "a maze that is one winding corridor",
        explanation: "The way through it passes half of the cells, so a program that sweeps the grid, \
            or copies its path, for each step is slow. Search breadth first, and enter each cell once.",
        verdict: TimeLimit,
        shape: Shape::Grid(|[row, column], width| match row % 4 {
            1 => column + 1 < width,
            3 => column > 0,
            _ => false,
        }),
    },
    Attack {
        name: "a Thue–Morse word",
        explanation: "It has the same polynomial hash as its complement, for any odd base, if the hash \
            is left to overflow. Hash modulo a large prime, with a random base.",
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
        explanation: "They match at every position, so comparing letter by letter from each start takes \
            the product of their lengths. Use the prefix function, the Z function or hashes.",
        verdict: TimeLimit,
        shape: Shape::Words {
            has_second_letter: |_, _| false,
            lengths: |longest| vec![[longest, longest / 2]],
        },
    },
    Attack {
        name: "keys that collide in the hash tables of libstdc++",
        explanation: "They are multiples of the number of buckets, so unordered_map and unordered_set \
            keep them all in one list. Use map, sort the keys, or mix a random number into the hash. \
            Only a judge with hacks is likely to have such a test.",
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

const SPFA: &str = "SPFA and Bellman–Ford take the shortcuts first, and then correct every node again and \
    again. Where no weight is negative, use Dijkstra's algorithm.";
const QUICKSORT: &str = "A quicksort that takes its pivot from a fixed place splits off only a value or \
    two in each pass. Use the library's sort, or choose the pivot at random.";
const PYTHON: &str = "They fill the slots that one more key must try, and that key is then looked up again \
    and again. Use str(key), sort the keys, or XOR each with a random number. Only a judge with hacks is \
    likely to have such a test.";
