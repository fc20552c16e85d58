//! Asks a schema one question at a time, through `$ref`, `allOf`, `oneOf` and `anyOf`.

mod choices;

use std::rc::Rc;

use choices::Budget;
pub use choices::{Case, Choices};
use faultbook_model::{
    Span,
    limits::MAX_DEPTH,
    wire::envelope,
    yaml::{Entry, Node},
};
use foldhash::{HashMap, HashSet};

use crate::Document;

/// Combinations of alternatives in one document.
pub const MAX_COMBINATIONS: usize = 5_000_000;

/// What to ask of a schema.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    /// Which values may this schema of the named field have?
    Values(&'static str),
    /// Which types may it have?
    Types,
    /// Which schemas describe its keys? They are the parts of the answer.
    Keys,
    /// As an `ErrorData`, which codes may it have? The parts are the schemas that describe its fields.
    Codes,
    /// The same of its `error`.
    EnvelopeCodes,
    /// Which values may its `ok` have?
    Ok,
    /// Does an example of it, or of its `error`, show a code? Any answer means yes.
    ShowsCode,
}

/// `None` where a schema says nothing on the question.
pub type Answer<'a> = Option<Rc<Choices<'a>>>;

/// The schemas of one document. Each is asked each question once.
pub struct Schemas<'a> {
    pub document: &'a Document,
    /// Every value that [`Question::Values`] came across, with its field, even if ruled out later.
    pub stated: Vec<(&'static str, &'a Node)>,
    /// The first schema that was too deep or too branched to answer for.
    pub too_complex: Option<Span>,
    answers: HashMap<(Span, Question), Answer<'a>>,
    variants: HashMap<Span, HashSet<Span>>,
    budget: Budget,
    depth: usize,
}

impl<'a> Schemas<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            stated: Vec::new(),
            too_complex: None,
            answers: HashMap::default(),
            variants: HashMap::default(),
            budget: Budget(MAX_COMBINATIONS),
            depth: 0,
        }
    }

    pub fn ask(&mut self, schema: &'a Node, question: Question) -> Answer<'a> {
        if let Some(answer) = self.answers.get(&(schema.span, question)) {
            return answer.clone();
        }
        if self.depth > MAX_DEPTH || self.too_complex.is_some() {
            return self.give_up(schema);
        }
        // A schema that comes back to itself adds nothing the second time.
        self.answers.insert((schema.span, question), None);
        self.depth += 1;
        let answer = self.compose(schema, question);
        self.depth -= 1;
        self.answers.insert((schema.span, question), answer.clone());
        answer
    }

    /// Whether `schema` lists codes, and `code` is not among them.
    pub fn rules_out(&mut self, schema: &'a Node, code: &str) -> bool {
        self.ask(schema, Question::Codes).is_some_and(|codes| !codes.allows(code))
    }

    /// What holds where both answers do.
    pub fn both(&mut self, schema: &Node, first: Answer<'a>, second: Answer<'a>) -> Answer<'a> {
        match (first, second) {
            (Some(first), Some(second)) => {
                Choices::intersect(first, second, &mut self.budget).or_else(|| self.give_up(schema))
            }
            (first, second) => first.or(second),
        }
    }

    /// The entries of a schema's `properties`.
    pub fn properties(&self, schema: &'a Node) -> &'a [Entry] {
        schema
            .get("properties")
            .map_or(&[], |properties| self.document.resolve(properties).entries())
    }

    pub fn property(&self, schema: &'a Node, name: &str) -> Option<&'a Entry> {
        self.properties(schema).iter().find(|entry| *entry.key == name)
    }

    /// Whether `schema` itself describes a field of `ErrorData`.
    pub fn describes_error(&self, schema: &'a Node) -> bool {
        let fields = [envelope::CODE, envelope::SOURCE, envelope::ACTION, envelope::CONTEXT];
        self.properties(schema).iter().any(|entry| fields.contains(&entry.key.as_str()))
    }

    /// The codes in the examples that `node` gives by itself, of a whole failure or of its code alone.
    pub fn shown_codes(&self, node: &'a Node) -> impl Iterator<Item = &'a Node> + use<'a> {
        let document = self.document;
        let of_failures = document.examples(node).filter_map(|example| {
            example.get(envelope::ERROR).unwrap_or(example).get(envelope::CODE)
        });
        let field = self.property(node, envelope::CODE);
        of_failures.chain(field.into_iter().flat_map(|field| document.examples(&field.value)))
    }

    fn compose(&mut self, schema: &'a Node, question: Question) -> Answer<'a> {
        let mut answer = self.referred(schema, question);
        if self.document.ignores_siblings(schema) {
            return answer;
        }
        for member in schema.items_at("allOf") {
            let inherited = match self.parent_of(schema, member) {
                Some(parent) => self.own(parent, question),
                None => self.ask(member, question),
            };
            answer = self.both(schema, answer, inherited);
        }
        for keyword in ["oneOf", "anyOf"] {
            let any = self.any(schema, schema.items_at(keyword), question);
            answer = self.both(schema, answer, any);
        }
        let own = self.own(schema, question);
        self.both(schema, answer, own)
    }

    fn referred(&mut self, schema: &'a Node, question: Question) -> Answer<'a> {
        let reference = schema.get("$ref")?;
        let answer = self.ask(self.document.follow(reference)?.node, question)?;
        if answer.only().is_none() {
            return Some(answer);
        }
        self.budget
            .spend(answer.size())
            .map(|()| Rc::new(answer.reached_from(reference.span)))
            .or_else(|| self.give_up(schema))
    }

    fn any(&mut self, schema: &Node, members: &'a [Node], question: Question) -> Answer<'a> {
        let mut answers: Vec<_> =
            members.iter().filter_map(|member| self.ask(member, question)).collect();
        if answers.len() <= 1 {
            return answers.pop();
        }
        let mut any = Choices::default();
        for answer in answers {
            if self.budget.spend(answer.size()).is_none() {
                return self.give_up(schema);
            }
            any.add(&answer);
        }
        Some(Rc::new(any))
    }

    /// The schema that `member` refers to, if it lists `child` as a variant in turn.
    ///
    /// That is OpenAPI's way to write inheritance, and the child has only the parent's own keywords.
    fn parent_of(&mut self, child: &Node, member: &Node) -> Option<&'a Node> {
        let document = self.document;
        let parent = document.referent(member)?.node;
        let variants = self.variants.entry(parent.span).or_insert_with(|| {
            let listed = parent.items_at("oneOf").iter().chain(parent.items_at("anyOf"));
            listed.map(|variant| document.resolve(variant).span).collect()
        });
        variants.contains(&child.span).then_some(parent)
    }

    /// What the schema's own keywords say.
    fn own(&mut self, schema: &'a Node, question: Question) -> Answer<'a> {
        let is_typed =
            schema.get("type").is_some_and(|name| name.as_str() != Some("null") && !name.is_null());
        let itself = || Rc::new(Choices { open: vec![vec![schema]], ..Choices::default() });
        match question {
            Question::Values(field) => {
                let listed =
                    schema.get("const").or_else(|| schema.get("enum")).map(Node::one_or_many);
                let stated = listed.into_iter().flatten().chain(self.document.examples(schema));
                self.stated.extend(stated.map(|value| (field, value)));
                listed.map(Choices::among).or_else(|| is_typed.then(Choices::anything)).map(Rc::new)
            }
            Question::Types => Some(Rc::new(Choices::among(schema.get("type")?.one_or_many()))),
            Question::Keys => {
                let has_keys = ["properties", "required", "additionalProperties"]
                    .iter()
                    .any(|keyword| schema.get(keyword).is_some());
                (is_typed || has_keys).then(itself)
            }
            Question::Codes if self.describes_error(schema) => {
                let codes =
                    self.ask_property(schema, envelope::CODE, Question::Values(envelope::CODE));
                self.both(schema, codes, Some(itself()))
            }
            Question::Codes => None,
            Question::EnvelopeCodes => self.ask_property(schema, envelope::ERROR, Question::Codes),
            Question::ShowsCode if self.shown_codes(schema).next().is_some() => {
                Some(Rc::new(Choices::anything()))
            }
            Question::ShowsCode => self.ask_property(schema, envelope::ERROR, question),
            Question::Ok => self.ask_property(schema, envelope::OK, Question::Values(envelope::OK)),
        }
    }

    pub fn ask_property(&mut self, schema: &'a Node, name: &str, question: Question) -> Answer<'a> {
        self.ask(&self.property(schema, name)?.value, question)
    }

    fn give_up(&mut self, schema: &Node) -> Answer<'a> {
        self.too_complex.get_or_insert(schema.span);
        None
    }
}
