//! Single steps of the notation, for the crate that drafts a format from a statement.

use crate::alphabet;
use crate::fold::fold;
use crate::interpret::Findings;
use crate::lines::parse_lines;
use crate::print::quote;
use crate::speller::Spelled;

/// One line of LaTeX or Unicode, in ASCII as far as there is a spelling for it.
pub fn ascii(line: &str) -> String {
    // The speller stops at `#`, and makes `#` of its full-width form.
    let (line, mut spelled) = (line.replace('#', "＃"), Spelled::default());
    let (place, _) = spelled.push_line(&line, &(0..line.len()), &[], usize::MAX);
    spelled.text[place].to_owned()
}

/// A statement's input block without its dots: each line in plain notation, after its indentation.
/// A word that the block spells out letter by letter is given as an array.
pub fn plain_layout(block: &str) -> Option<Vec<(usize, String)>> {
    let mut findings = Findings::default();
    let written = parse_lines(block, &mut Spelled::default(), &mut findings);
    let is_only_layout = findings.faults.is_empty() && written.assertions.is_empty();
    let lines = fold(written.layout.filter(|_| is_only_layout)?, &[]).ok()?;
    Some(lines.iter().map(|line| (line.indent, line.to_string())).collect())
}

/// These letters as they stand after `in`, with one reading.
pub fn quoted_alphabet(letters: &[u8]) -> String {
    quote(&alphabet::spell(letters))
}
