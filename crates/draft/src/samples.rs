//! The samples of a statement, as they are gathered and as a format holds them.

use bouton_notation::has_a_heading;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Input,
    Output,
}

/// The samples beyond this many bytes are printed, but a layout is not tried on them.
const MAX_TRIED_BYTES: usize = 20_000;
const MAX_SAMPLES: usize = 50;

/// A page may give all inputs before all outputs, so the two are paired by their order.
#[derive(Default)]
pub(crate) struct Samples {
    inputs: Vec<String>,
    outputs: Vec<String>,
    side: Option<Side>,
    /// Whether nothing but its look tells where the text of some output ends.
    pub(crate) has_an_unclear_end: bool,
}

impl Samples {
    pub(crate) fn start(&mut self, side: Side) {
        self.side = Some(side);
        self.texts(side).push(String::new());
    }

    pub(crate) fn has_begun(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(crate) fn awaits_an_output(&self) -> bool {
        self.outputs.len() < self.inputs.len()
    }

    pub(crate) fn set_block(&mut self, block: &str) {
        if let Some(text) = self.side.take().and_then(|side| self.texts(side).last_mut()) {
            block.clone_into(text);
        }
    }

    /// Any text may follow an output that is not fenced, with nothing to mark it.
    pub(crate) fn set_bare_lines(&mut self, lines: &[&str]) {
        let mut lines = &lines[lines.iter().take_while(|it| it.trim().is_empty()).count()..];
        if self.side == Some(Side::Output) {
            let is_sure;
            (lines, is_sure) = output_among(lines);
            self.has_an_unclear_end |= !is_sure;
        }
        self.set_block(&lines.join("\n"));
    }

    fn texts(&mut self, side: Side) -> &mut Vec<String> {
        if side == Side::Input { &mut self.inputs } else { &mut self.outputs }
    }

    /// Each input, and its output if the page has one for every input.
    fn all(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let is_paired = self.inputs.len() == self.outputs.len();
        let output = move |index: usize| is_paired.then(|| tidy(&self.outputs[index]));
        let pairs = self.inputs.iter().enumerate().map(move |(at, it)| (tidy(it), output(at)));
        pairs.filter(|(input, _)| !input.is_empty())
    }

    /// Those that a format can hold: none of their lines would start another sample.
    fn pairs(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let all = self.all().take(MAX_SAMPLES);
        all.filter(|(input, output)| !output.iter().chain([input]).any(|it| has_a_heading(it)))
    }

    pub(crate) fn leaves_some_out(&self) -> bool {
        self.pairs().count() < self.all().count()
    }

    /// The inputs that a layout must fit.
    pub(crate) fn tried(&self) -> Vec<String> {
        let mut room = MAX_TRIED_BYTES;
        let fits = |input: &String| room.checked_sub(input.len()).map(|left| room = left).is_some();
        self.pairs().map(|(input, _)| input).filter(fits).collect()
    }

    pub(crate) fn print(&self) -> String {
        let print = |(input, output): (String, Option<String>)| {
            let output = output.filter(|it| !it.is_empty()).map(|it| format!("output:\n{it}"));
            format!("sample:\n{input}{}", output.unwrap_or_default())
        };
        self.pairs().map(print).collect()
    }
}

/// Without blank lines around it, or spaces at the ends of its lines.
fn tidy(text: &str) -> String {
    let lines = text.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty());
    String::from_iter(lines.flat_map(|line| [line, "\n"])).replace('\u{A0}', " ")
}

/// The lines up to the first sentence, and whether those are surely the whole output and no more.
fn output_among<'a>(lines: &'a [&'a str]) -> (&'a [&'a str], bool) {
    let prose = regex!(r"([A-Za-z]{2,}\W+){3}.*[.:]\s*$|[一-龥]{4}");
    let is_prose = |line: &&str| {
        line.len() < 1000 && line.contains(char::is_alphabetic) && prose.is_match(line)
    };
    let starts_as_prose = lines.first().is_some_and(is_prose);
    let end = lines.iter().position(is_prose).filter(|_| !starts_as_prose).unwrap_or(lines.len());
    let filled =
        lines[..end].iter().rposition(|line| !line.trim().is_empty()).map_or(0, |it| it + 1);
    let output = &lines[..filled];
    // An explanation follows a blank line, and an output that ends as "Case 1:" is not over.
    let is_cut_well =
        end == lines.len() || filled < end && !output.iter().any(|it| it.trim_end().ends_with(':'));
    let words = |line: &'a str| {
        line.split([' ', '\t', '#', ':']).filter(|it| !it.is_empty() && it.parse::<f64>().is_err())
    };
    let mut known = HashSet::from(["YES", "NO", "Yes", "No", "yes", "no"]);
    known.extend(output.iter().take(1).flat_map(|first| words(first)));
    let is_a_row = |line: &str| !line.contains(' ') && line.len() == output[0].trim_end().len();
    let is_alike = |line: &&'a str| {
        !line.trim().is_empty()
            && (is_a_row(line.trim_end()) || words(line).all(|it| known.contains(it)))
    };
    (output, is_cut_well && output.iter().all(is_alike))
}
