//! Finds the brackets in a text, across its lines. Every reader of nested lists starts here.

pub(crate) const OPENING: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING: [char; 3] = [']', ')', '}'];

/// A bracket, and the text since the one before it. `L` is how its reader knows a line.
pub(crate) struct Bracket<L> {
    pub mark: char,
    pub before: String,
    pub line: L,
}

pub(crate) struct Brackets<'a, L> {
    /// The current line, and what is unread of it.
    pub current: Option<(L, &'a str)>,
}

impl<'a, L: Copy> Brackets<'a, L> {
    /// The next bracket, for which `more` gives further lines with their text.
    pub fn next(&mut self, mut more: impl FnMut() -> Option<(L, &'a str)>) -> Option<Bracket<L>> {
        let mut before = String::new();
        loop {
            if let Some((line, rest)) = self.current {
                if let Some(at) = rest.find(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
                    self.current = Some((line, &rest[at + 1..]));
                    before.push_str(&rest[..at]);
                    return Some(Bracket { mark: char::from(rest.as_bytes()[at]), before, line });
                }
                before.extend([rest, "\n"]);
            }
            self.current = Some(more()?);
        }
    }
}
