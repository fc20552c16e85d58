//! Joins the runtime's modules into one.
//!
//! It reads only our own sources, which keep each import on one line and leave a blank line
//! between declarations. No two of them declare the same name.

use std::collections::BTreeSet;

const KEYWORDS: [&str; 5] = ["class", "const", "function", "interface", "type"];

pub(super) struct Joined {
    /// Those of packages.
    pub imports: String,
    pub body: String,
}

/// Statements that stand together, with their comments.
struct Paragraph<'a> {
    lines: Vec<&'a str>,
    is_public: bool,
}

/// All of `public`, with as much of `private` as that and `roots` need, since a user's compiler may
/// refuse an unused declaration. Only `public` keeps its exports.
pub(super) fn join(public: &[&str], private: &[&str], roots: &[&str]) -> Joined {
    let modules = public.iter().map(|it| (it, true)).chain(private.iter().map(|it| (it, false)));
    let (mut imports, mut paragraphs) = (String::new(), Vec::<Paragraph<'_>>::new());
    for (module, is_public) in modules {
        let mut is_after_blank = true;
        for line in module.lines() {
            if line.starts_with("import ") {
                imports.extend([line, "\n"].into_iter().filter(|_| !line.contains(" from \".")));
            } else if is_after_blank && line.starts_with(|c: char| !c.is_whitespace()) {
                paragraphs.push(Paragraph { lines: vec![line], is_public });
            } else if let Some(open) = paragraphs.last_mut() {
                open.lines.push(line);
            }
            is_after_blank = line.is_empty();
        }
    }
    let needed = needed(&paragraphs, roots);
    let body = needed.into_iter().map(|index| format!("\n{}\n", paragraphs[index].text()));
    Joined { imports, body: body.collect() }
}

/// The positions of the public paragraphs, and of those whose names they lead to.
fn needed(paragraphs: &[Paragraph<'_>], roots: &[&str]) -> BTreeSet<usize> {
    let (mut needed, mut words) = (BTreeSet::new(), BTreeSet::from_iter(roots.iter().copied()));
    loop {
        let before = needed.len();
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let is_named = paragraph.names().any(|name| words.contains(name));
            if (paragraph.is_public || is_named) && needed.insert(index) {
                words.extend(paragraph.code().flat_map(words_of));
            }
        }
        if needed.len() == before {
            return needed;
        }
    }
}

impl Paragraph<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        let outermost = self.code().filter(|line| !line.starts_with(' '));
        outermost.filter_map(|line| words_of(line).skip_while(|it| !KEYWORDS.contains(it)).nth(1))
    }

    fn code(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().copied().filter(|line| !line.trim_start().starts_with(['/', '*']))
    }

    fn text(&self) -> String {
        let lines = self.lines.iter().filter(|line| !line.contains("// eslint-"));
        let lines = lines.map(|line| match (line.strip_prefix("export "), self.is_public) {
            (Some(declaration), false) => declaration.to_owned(),
            (Some(_), true) if let Some((names, _)) = line.split_once(" from \".") => {
                format!("{names};")
            }
            _ => (*line).to_owned(),
        });
        Vec::from_iter(lines).join("\n").trim_end().to_owned()
    }
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
