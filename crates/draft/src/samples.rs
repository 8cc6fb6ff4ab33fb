//! The samples of a statement, as they are gathered and as a format holds them.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Input,
    Output,
}

/// The samples beyond this many bytes are printed, but a layout is not tried on them.
const MAX_TRIED_BYTES: usize = 20_000;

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

    /// In plain text, an explanation may follow an output with nothing to mark it.
    pub(crate) fn push_bare_line(&mut self, line: &str) {
        let is_prose =
            |line: &str| regex!(r"([A-Za-z]{2,}\W+){3}.*[.:]\s*$|[一-龥]{4}").is_match(line);
        let Some(side) = self.side else { return };
        let Some(text) = self.texts(side).last_mut() else { return };
        let first = text.lines().find(|line| !line.trim().is_empty());
        let follows_a_gap = text.ends_with("\n\n") && !line.trim().is_empty();
        let is_later = side == Side::Output && first.is_some();
        let is_the_end = is_later && is_prose(line) && !first.is_some_and(is_prose);
        if !is_the_end {
            text.extend([line.trim_end(), "\n"]);
        }
        self.has_an_unclear_end |= is_later && follows_a_gap != is_the_end;
        self.side.take_if(|_| is_the_end);
    }

    fn texts(&mut self, side: Side) -> &mut Vec<String> {
        if side == Side::Input { &mut self.inputs } else { &mut self.outputs }
    }

    /// Each input, and its output if the page has one for every input.
    fn pairs(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let is_paired = self.inputs.len() == self.outputs.len();
        let output = move |index: usize| is_paired.then(|| tidy(&self.outputs[index]));
        let pairs =
            self.inputs.iter().enumerate().map(move |(index, it)| (tidy(it), output(index)));
        pairs.filter(|(input, _)| !input.is_empty())
    }

    /// The inputs that a layout must fit.
    pub(crate) fn tried(&self) -> Vec<String> {
        let mut room = MAX_TRIED_BYTES;
        let fits = |input: &String| room.checked_sub(input.len()).map(|left| room = left).is_some();
        self.pairs().map(|(input, _)| input).filter(fits).take(20).collect()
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
