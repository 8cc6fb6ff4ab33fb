//! Converts a stretch of text into a batch of numbers.
//!
//! A scan never fails. It stops before anything doubtful, and leaves that to the reader.

use super::backend::Backend;
use super::batch::{Batch, Found, MARGIN, SPAN};

/// The no-break space in UTF-8 and Latin-1, and the full-width space in UTF-8 and GBK.
pub(super) const WIDE_SPACES: [&[u8]; 4] = [b"\xC2\xA0", b"\xA0", b"\xE3\x80\x80", b"\xA1\xA1"];
/// Any digit can follow a value up to this without overflow.
const ROOM_FOR_A_DIGIT: u64 = (u64::MAX - 9) / 10;

/// Scans the text that follows `MARGIN` bytes of anything. It must not start within a number.
pub(super) fn scan(backend: Backend, margin_and_text: &[u8], batch: &mut Batch) -> Found {
    let window = &margin_and_text[..margin_and_text.len().min(MARGIN + SPAN)];
    batch.make_room(window.len());
    match try_avx2!(backend, window.len(), read::scan(window, batch)) {
        Some(found @ Found { numbers: 1.., .. }) => found,
        _ => scan_portably(&window[MARGIN..], &mut batch.numbers),
    }
}

/// Takes every form of number and space, since stopping at each would restart the scan each time.
fn scan_portably(text: &[u8], numbers: &mut [u64]) -> Found {
    let (mut found, mut value, mut in_number) = (Found::default(), 0_u64, false);
    let mut index = 0;
    while let Some(&byte) = text.get(index) {
        let digit = u64::from(byte.wrapping_sub(b'0'));
        if digit < 10 {
            if value > ROOM_FOR_A_DIGIT && value > (u64::MAX - digit) / 10 {
                break;
            }
            (value, in_number) = (value * 10 + digit, true);
            index += 1;
            continue;
        }
        index += match byte {
            b' ' | b'\t'..=b'\r' => 1,
            b'+' if !in_number && matches!(text.get(index + 1), Some(b'0'..=b'9')) => 1,
            _ => match WIDE_SPACES.iter().find(|space| text[index..].starts_with(space)) {
                Some(space) => space.len(),
                None => break,
            },
        };
        if in_number {
            numbers[found.numbers] = value;
            found = Found { numbers: found.numbers + 1, bytes: index };
            (value, in_number) = (0, false);
        }
    }
    found
}

/// Counts LF, CRLF and CR in text that ends with none of them.
pub(super) fn line_breaks(backend: Backend, text: &[u8]) -> usize {
    let (seen, breaks) = try_avx2!(backend, text.len(), read::line_breaks(text)).unwrap_or((0, 0));
    let ends_line =
        |&(&byte, &next): &(&u8, &u8)| byte == b'\n' || (byte == b'\r' && next != b'\n');
    breaks + text[seen..].iter().zip(&text[seen + 1..]).filter(ends_line).count()
}
