//! A fast path that declined all work would still give right answers, and make the comparisons
//! between paths empty. These tests show that each one does its share.

use super::scan::{Batch, MARGIN, SPAN, Scanner};

#[test]
fn each_scan_takes_a_whole_span_of_plain_text() {
    for scanner in [Scanner::Vector, Scanner::Portable] {
        for number in [7, 1_234_567, 123_456_789_012_345, 9_999_999_999_999_999_999_u64] {
            let text = " ".repeat(MARGIN) + &format!("\n{number}").repeat(SPAN);
            let mut batch = Batch::new();
            let found = batch.scan(scanner, text.as_bytes()).numbers;
            let expected = (SPAN - 1) / format!("\n{number}").len();
            assert_eq!(batch.numbers[..found], vec![number; expected]);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_paths_run_exactly_where_the_processor_has_avx2() {
    use super::avx2;

    let text = " ".repeat(MARGIN) + &"\n12\r".repeat(16);
    let work = (
        avx2::scan(text.as_bytes(), &mut Batch::new()).numbers,
        avx2::line_breaks(text.as_bytes()),
        avx2::select(&mut [1, 2, 3, 4, 5, 6, 7, 8], 2),
        avx2::spell(&[10; 8], 2, &mut [0; 200]),
    );
    let all = (16, (64, 12), (8, 4), (8, 40));
    assert_eq!(work, if is_x86_feature_detected!("avx2") { all } else { Default::default() });
}
