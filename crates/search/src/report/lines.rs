//! Compares outputs as a judge does: line by line, on bytes.

/// The lines of an output, without CRs or blanks at their ends, or blank lines at its end.
pub(crate) fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let output = trim_end(output);
    output.split(|&byte| byte == b'\n').map(trim_end).filter(|_| !output.is_empty())
}

fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\r' | b'\n'] = text {
        text = rest;
    }
    text
}

/// The index of the first line that differs, is missing or is extra.
pub(crate) fn first_difference_by(
    expected: &[u8],
    actual: &[u8],
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<usize> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    let pairs = std::iter::from_fn(|| Some((expected.next(), actual.next())));
    pairs
        .take_while(|&pair| pair != (None, None))
        .position(|(wanted, got)| wanted.zip(got).is_none_or(|(wanted, got)| !agree(wanted, got)))
}

/// Whether a line ends with a space or a tab, or the output with a blank line.
pub(crate) fn has_stray_blanks(output: &[u8]) -> bool {
    let mut lines =
        output.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    output.ends_with(b"\n\n")
        || output.ends_with(b"\n\r\n")
        || lines.any(|line| matches!(line, [.., b' ' | b'\t']))
}

#[cfg(test)]
mod tests {
    fn first_difference(expected: &[u8], actual: &[u8]) -> Option<usize> {
        super::first_difference_by(expected, actual, |wanted, got| wanted == got)
    }

    #[test]
    fn only_line_ends_and_trailing_blanks_are_forgiven() {
        for same in ["Yes\n3 2", "Yes\r\n3 2\r\n", "Yes \n3 2\t\n\n \n"] {
            assert_eq!(first_difference(b"Yes\n3 2\n", same.as_bytes()), None, "{same:?}");
        }
        for (other, line) in [
            ("", 0),
            ("\nYes\n3 2\n", 0),
            (" Yes\n3 2\n", 0),
            ("Yes\r3 2\r", 0),
            ("Yes\n", 1),
            ("Yes\n\n3 2\n", 1),
            ("Yes\n3  2\n", 1),
            ("Yes\n3 2\0\n", 1),
            ("Yes\n3 2\n\nNo\n", 2),
        ] {
            assert_eq!(first_difference(b"Yes\n3 2\n", other.as_bytes()), Some(line), "{other:?}");
        }
    }
}
