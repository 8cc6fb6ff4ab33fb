use super::backend::Backend;
use super::batch::{Batch, MARGIN, SPAN};
use super::reached;
use super::scan::scan;

/// A scan that stopped early would be right, but would start again at every number.
#[test]
fn each_scan_takes_a_whole_span_of_every_accepted_form() {
    for backend in [Backend::Vector, Backend::Portable] {
        for (word, number) in [
            ("\n7", 7),
            (" 123456789012345", 123_456_789_012_345),
            (" 18446744073709551615", u64::MAX),
            (" 000000000000000000000000042", 42),
            (" +5", 5),
            ("\u{A0}12", 12),
        ] {
            let text = " ".repeat(MARGIN) + &word.repeat(SPAN);
            let mut batch = Batch::default();
            let found = scan(backend, text.as_bytes(), &mut batch).numbers;
            assert_eq!(batch.numbers[..found], vec![number; (SPAN - 1) / word.len()], "{word}");
        }
    }
}

#[test]
fn the_portable_backend_calls_no_vector_routine() {
    let text = " 7".repeat(SPAN);
    assert!(scan(Backend::Portable, text.as_bytes(), &mut Batch::default()).numbers > 0);
    assert_eq!(reached::take(), [""; 0]);
}
