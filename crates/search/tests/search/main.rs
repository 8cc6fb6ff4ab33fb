//! Tests of the search, with programs that are functions. Its clock counts runs, so none of them
//! races the real one.

mod answer_rules;
mod evidence;
mod lines;
mod programs;
mod reports;
mod search;
mod slow_runs;
mod small_formats;
mod test_data;
mod worst_cases;
