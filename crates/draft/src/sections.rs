//! Splits a statement into sections by their headings, and takes out the samples.

use crate::page::Part;
use crate::samples::{Samples, Side};
use crate::sentence::Role;

pub(crate) struct Paragraph {
    pub(crate) text: String,
    pub(crate) role: Role,
    /// It is quoted or fenced.
    pub(crate) is_set_apart: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Prose(Role),
    Examples,
    Sample(Side),
}

/// Headings in lower case, without spaces, digits or punctuation.
#[rustfmt::skip]
const HEADINGS: &[(Section, &str)] = &[
    (Section::Prose(Role::Input), "input inputs inputformat inputspecification inputdescription inputdata inputandoutput 输入 输入格式 输入描述 输入说明 输入数据"),
    (Section::Prose(Role::Output), "output outputs outputformat outputspecification outputdescription outputdata interaction 输出 输出格式 输出描述 输出说明 输出数据 交互格式 交互方式"),
    (Section::Prose(Role::Limits), "constraint constraints constrains limits"),
    (Section::Prose(Role::Hint), "hint hints 提示 说明 说明提示 备注 数据范围 数据规模 数据约定 数据范围与约定 数据范围及约定 数据规模与约定 数据范围与提示 限制与约定"),
    (Section::Prose(Role::Story), "description problemdescription problemstatement statement note notes source author 题目描述 问题描述 题目背景 题目翻译 题目来源 来源"),
    (Section::Prose(Role::Aside), "explanation sampleexplanation scoring subtasks partialscore partialscores 样例解释 样例说明 子任务"),
    (Section::Examples, "example examples sample samples sampletests sampleinputsampleoutput 样例 示例 输入输出样例 样例输入输出"),
    (Section::Sample(Side::Input), "sampleinput exampleinput inputexample 样例输入 输入样例"),
    (Section::Sample(Side::Output), "sampleoutput exampleoutput outputexample outputforsampleinput 样例输出 输出样例"),
];

fn heading(line: &str) -> Option<Section> {
    if line.len() > 80 || line.contains(['$', '<', '=']) {
        return None;
    }
    let letters = String::from_iter(line.chars().filter(|it| it.is_alphabetic())).to_lowercase();
    let letters = letters.trim_end_matches("copy").trim_end_matches("复制");
    let has_it = |all: &str| !letters.is_empty() && all.split(' ').any(|it| it == letters);
    HEADINGS.iter().find(|(_, all)| has_it(all)).map(|&(section, _)| section)
}

/// Codeforces puts `input` above `standard input` at the top of a page.
fn names_a_stream(part: Option<&Part>) -> bool {
    let stream = regex!(r"^\s*(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))\s*$");
    matches!(part, Some(Part::Line(line)) if line.len() < 80 && stream.is_match(line))
}

pub(crate) fn split(parts: &[Part]) -> (Vec<Paragraph>, Samples) {
    let mut splitter = Splitter {
        section: Section::Prose(Role::Story),
        has_an_input_section: false,
        lines: Vec::new(),
        samples: Samples::default(),
        bare_lines: Vec::new(),
    };
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Block { label, text } => splitter.block(label, text),
            Part::Line(line) => match heading(line) {
                Some(heading) if !names_a_stream(parts.get(index + 1)) => splitter.enter(heading),
                _ => splitter.line(line),
            },
        }
    }
    splitter.end_a_bare_sample();
    if !splitter.has_an_input_section {
        let story = splitter.lines.iter_mut().filter(|line| line.role == Role::Story);
        story.for_each(|line| line.role = Role::Input);
    }
    (splitter.lines, splitter.samples)
}

struct Splitter<'a> {
    section: Section,
    has_an_input_section: bool,
    lines: Vec<Paragraph>,
    samples: Samples,
    /// The lines of the sample at hand, if it is not fenced.
    bare_lines: Vec<&'a str>,
}

impl<'a> Splitter<'a> {
    /// A second "Input" heads a sample, or else a translation.
    fn enter(&mut self, heading: Section) {
        self.end_a_bare_sample();
        self.section = match heading {
            Section::Prose(Role::Input) => match self.section {
                Section::Prose(Role::Input) => heading,
                Section::Prose(Role::Story | Role::Hint) if self.has_an_input_section => {
                    Section::Prose(Role::Story)
                }
                Section::Prose(Role::Story | Role::Hint) => heading,
                Section::Prose(_) if !self.has_an_input_section && !self.samples.has_begun() => {
                    heading
                }
                _ => Section::Sample(Side::Input),
            },
            Section::Prose(Role::Output) if self.samples.awaits_an_output() => {
                Section::Sample(Side::Output)
            }
            other => other,
        };
        self.has_an_input_section |= self.section == Section::Prose(Role::Input);
        if let Section::Sample(side) = self.section {
            self.samples.start(side);
        }
    }

    fn end_a_bare_sample(&mut self) {
        self.samples.set_bare_lines(&std::mem::take(&mut self.bare_lines));
    }

    fn line(&mut self, line: &'a str) {
        match self.section {
            Section::Sample(_) if ["Copy", "复制"].contains(&line.trim()) => {}
            Section::Sample(_) => self.bare_lines.push(line),
            Section::Examples => {}
            Section::Prose(role) => match line.trim_start().strip_prefix('>') {
                Some(quoted) => {
                    self.lines.push(Paragraph { text: quoted.to_owned(), role, is_set_apart: true })
                }
                None => self.prose(line, role),
            },
        }
    }

    /// The lines of a paragraph that was wrapped at a fixed width are joined.
    fn prose(&mut self, line: &str, role: Role) {
        let goes_on = |last: &str| {
            let is_unfinished = |it: char| it.is_ascii_alphanumeric() || ",($≤<=".contains(it);
            let is_cut = last.ends_with(is_unfinished) || line.starts_with(char::is_lowercase);
            last.len() > 55
                && is_cut
                && !last.starts_with('#')
                && regex!(r"^ ?[\w$(≤<]").is_match(line)
        };
        match self.lines.last_mut() {
            Some(last)
                if last.role == role
                    && role != Role::Limits
                    && !last.is_set_apart
                    && goes_on(last.text.trim_end()) =>
            {
                last.text.extend([" ", line]);
            }
            _ => self.lines.push(Paragraph { text: line.to_owned(), role, is_set_apart: false }),
        }
    }

    fn block(&mut self, label: &str, text: &str) {
        let sides = [("input", Side::Input), ("output", Side::Output)];
        let labelled = sides.into_iter().find(|(name, _)| label.starts_with(name)).map(|it| it.1);
        // Below "Examples", blocks with no heading of their own take turns.
        let next = if self.samples.awaits_an_output() { Side::Output } else { Side::Input };
        let is_in_a_table = self.section == Section::Examples && labelled.is_none();
        if let Some(side) = labelled.or(is_in_a_table.then_some(next)) {
            self.end_a_bare_sample();
            self.section = Section::Sample(side);
            self.samples.start(side);
        }
        match self.section {
            Section::Sample(_) => {
                self.samples.set_block(text);
                self.bare_lines.clear();
                // What follows a sample is read only for guarantees, as the output section is.
                self.section = if is_in_a_table && next == Side::Input {
                    Section::Examples
                } else {
                    Section::Prose(Role::Output)
                };
            }
            Section::Prose(role @ (Role::Input | Role::Limits | Role::Story)) => {
                let line =
                    |text: &str| Paragraph { text: text.to_owned(), role, is_set_apart: true };
                self.lines.extend(text.lines().map(line));
                self.prose("", role);
            }
            _ => {}
        }
    }
}
