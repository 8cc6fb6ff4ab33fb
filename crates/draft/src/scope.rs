//! Tells the limits of all tests from those of a subtask, and from remarks on a sample.

use crate::sentence::{Role, Sentence};

/// What the last mark, such as "for 30% of the tests", said of the sentences after it.
#[derive(Default)]
pub(crate) struct Scope {
    role: Option<Role>,
    /// A remark on a sample lasts until the next mark or bare bounds. Any other mark lasts for its line and its list.
    is_lasting: bool,
    awaits_a_list: bool,
}

impl Scope {
    /// Corrects the roles of one line's sentences.
    pub(crate) fn apply(&mut self, line: &str, sentences: &mut [Sentence]) {
        let is_listed = regex!(r"^\s*([-*+•] |\d\. )").is_match(line);
        if !sentences.is_empty() && !self.is_lasting && !self.awaits_a_list && !is_listed {
            self.role = None;
        }
        for sentence in sentences {
            let is_only_bounds =
                regex!(r"^(\$[^$]*<=? \d[^$]*\$[ ,.]*)+$").is_match(&sentence.text);
            if self.is_lasting && is_only_bounds {
                *self = Self::default();
            }
            if let Some((role, is_lasting)) = mark(line, sentence) {
                (self.role, self.is_lasting) = (Some(role), is_lasting);
            }
            self.awaits_a_list = sentence.text.ends_with(':');
            sentence.role = self.role.unwrap_or(sentence.role);
        }
    }
}

fn mark(line: &str, Sentence { text, role }: &Sentence) -> Option<(Role, bool)> {
    let all_tests = regex!(r"100 ?%|(所有|全部|全体)的?.{0,3}(数据|测试|用例|子任务)");
    let some_tests = regex!(
        r"(?i)\d ?%\W*(of (the )?(test|data|point|case|score)|[^,.]{0,5}(数据|测试|用例|分))|subtask|子任务|测试点\W*\d|特殊(性质|限制)|性质\W*[A-E]|组数据满足|\d\W*(分|pts)\W|partial score"
    );
    let is_a_note = matches!(role, Role::Hint | Role::Aside);
    let is_in_a_table = line.trim_start().starts_with('|') && line.matches('|').count() > 2;
    if is_a_note && regex!(r"(?i)样例|解释|sample|example|explanation").is_match(text) {
        Some((Role::Aside, true))
    } else if is_a_note && (is_in_a_table || regex!("分数|得分").is_match(text)) {
        Some((Role::Aside, false))
    } else if all_tests.is_match(text) && (is_a_note || text.starts_with("对于")) {
        Some((Role::Limits, false))
    } else if some_tests.is_match(text) && (*role != Role::Input || !text.contains('行')) {
        Some((Role::Aside, false))
    } else if is_a_note && regex!(r"数据(范围|规模)|约定|限制|(?i)constraints").is_match(text)
    {
        Some((Role::Hint, false))
    } else {
        None
    }
}
