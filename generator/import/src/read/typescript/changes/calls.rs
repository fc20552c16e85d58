//! What a call does with objects: the file's own functions, the language's, and all others.

use oxc_ast::ast::{Argument, Expression as Js};
use oxc_span::GetSpan;

use super::{
    How,
    finder::Finder,
    flow::{Alias, Function, Handover, Holder, Site},
};

/// The globals whose functions change no argument, apart from [`WRITING_FUNCTIONS`].
const BUILT_INS: [&str; 11] = [
    "Array",
    "Boolean",
    "Error",
    "JSON",
    "Map",
    "Object",
    "Reflect",
    "Set",
    "String",
    "console",
    "structuredClone",
];

/// The functions of `Object` and `Reflect` that change their first argument.
const WRITING_FUNCTIONS: [&str; 5] =
    ["defineProperties", "defineProperty", "deleteProperty", "set", "setPrototypeOf"];

/// The methods that change a list.
const WRITING_METHODS: [&str; 9] =
    ["copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"];

/// The methods of lists, sets and maps that keep their arguments, and those that only look at them.
const KEEPING_METHODS: [&str; 5] = ["add", "push", "set", "splice", "unshift"];
const LOOKING_METHODS: [&str; 5] = ["concat", "get", "has", "includes", "indexOf"];

/// The methods that return one element.
const PICKING_METHODS: [&str; 6] = ["at", "find", "findLast", "get", "pop", "shift"];

enum Callee<'j, 'a> {
    /// A global and its function, as in `Object.values`. The second is empty for `new Map`.
    BuiltIn(&'a str, &'a str),
    Method(&'j Js<'a>, &'a str),
    Plain(Option<Function>),
}

impl<'a> Finder<'a, '_> {
    pub(super) fn call(&mut self, callee: &Js<'a>, arguments: &[Argument<'a>]) {
        let callbacks: Vec<_> =
            arguments.iter().filter_map(|it| self.function(it.as_expression()?)).collect();
        self.flow.calls.entry(self.current).or_default().extend(&callbacks);
        match self.callee(callee) {
            Callee::BuiltIn(_, name) => {
                let Some(first) = arguments.first().and_then(Argument::as_expression) else {
                    return;
                };
                if name == "assign" {
                    self.write(first, first.get_inner_expression(), How::Merged);
                } else if WRITING_FUNCTIONS.contains(&name) {
                    self.write(first, first, How::Written);
                } else if name == "from" {
                    self.iterate(first, name, &callbacks);
                }
            }
            Callee::Method(receiver, name) => {
                let is_known = KEEPING_METHODS.contains(&name) || LOOKING_METHODS.contains(&name);
                if !is_known {
                    self.iterate(receiver, name, &callbacks);
                }
                if WRITING_METHODS.contains(&name) {
                    self.write(receiver, callee, How::Written);
                }
                if KEEPING_METHODS.contains(&name) {
                    let values: Vec<_> = arguments.iter().flat_map(|it| self.given(it)).collect();
                    self.store(receiver, &values);
                }
                if !is_known || self.is_import(receiver) {
                    self.hand_over(None, arguments);
                }
            }
            Callee::Plain(function) => {
                self.flow.calls.entry(self.current).or_default().extend(function);
                self.hand_over(function, arguments);
            }
        }
    }

    /// What the call may return.
    pub(super) fn result(
        &self,
        callee: &Js<'a>,
        arguments: &[Argument<'a>],
        levels: usize,
    ) -> Vec<Alias<'a>> {
        let first = arguments.first().and_then(Argument::as_expression);
        let of = |js| self.aliases_within(js, levels).into_iter();
        let returned = |function| Alias::of(Holder::Result(function));
        let given = || arguments.iter().filter_map(Argument::as_expression).flat_map(of);
        match self.callee(callee) {
            Callee::BuiltIn("Object", "freeze" | "seal") => given().collect(),
            Callee::BuiltIn("Object", "assign" | "values")
            | Callee::BuiltIn("Array" | "Set", _) => given().map(Alias::copied).collect(),
            Callee::BuiltIn("Object", "entries") => {
                given().map(|it| it.copied().wrapped()).collect()
            }
            Callee::BuiltIn("Object", "fromEntries") | Callee::BuiltIn("Map", _) => {
                given().map(|it| it.element().copied()).collect()
            }
            Callee::BuiltIn("Reflect", "get") => given().map(Alias::element).collect(),
            Callee::BuiltIn(..) => Vec::new(),
            Callee::Method(_, "map") => Vec::from_iter(
                first.and_then(|it| self.function(it)).map(|it| returned(it).wrapped()),
            ),
            Callee::Method(_, "flatMap" | "reduce") => Vec::from_iter(
                first.and_then(|it| self.function(it)).map(|it| returned(it).copied()),
            ),
            Callee::Method(list, "flat") => of(list).map(|it| it.element().copied()).collect(),
            Callee::Method(list, "concat") => of(list).chain(given()).map(Alias::copied).collect(),
            Callee::Method(list, name) if PICKING_METHODS.contains(&name) => {
                of(list).map(Alias::element).collect()
            }
            Callee::Method(list, _) => of(list).map(Alias::copied).collect(),
            Callee::Plain(function) => Vec::from_iter(function.map(returned)),
        }
    }

    fn callee<'j>(&self, callee: &'j Js<'a>) -> Callee<'j, 'a> {
        let built_in = |js: &Js<'a>| {
            let global = js.get_identifier_reference().filter(|it| self.variable(it).is_none())?;
            Some(global.name.as_str()).filter(|name| BUILT_INS.contains(name))
        };
        match callee.get_member_expr() {
            Some(method) => {
                let name = method.static_property_name().unwrap_or_default();
                built_in(method.object())
                    .map_or(Callee::Method(method.object(), name), |it| Callee::BuiltIn(it, name))
            }
            None => built_in(callee)
                .map_or_else(|| Callee::Plain(self.function(callee)), |it| Callee::BuiltIn(it, "")),
        }
    }

    /// The function that `js` is, if it is one.
    fn function(&self, js: &Js<'a>) -> Option<Function> {
        match js.get_inner_expression() {
            Js::Identifier(name) => self.variable(name).map(Function::Named),
            inline => inline.is_function().then(|| Function::Inline(inline.span().start)),
        }
    }

    fn is_import(&self, js: &Js<'a>) -> bool {
        let variable = js.get_identifier_reference().and_then(|name| self.variable(name));
        variable.is_some_and(|variable| self.scoping.symbol_flags(variable).is_import())
    }

    fn given(&self, argument: &Argument<'a>) -> Vec<Alias<'a>> {
        match argument {
            Argument::SpreadElement(spread) => {
                self.aliases(&spread.argument).into_iter().map(Alias::element).collect()
            }
            _ => self.aliases(argument.to_expression()),
        }
    }

    /// Gives the elements of `list` to the first of `callbacks`, as `method` does.
    fn iterate(&mut self, list: &Js<'a>, method: &str, callbacks: &[Function]) {
        let Some(&callback) = callbacks.first() else { return };
        let elements: Vec<_> = self.aliases(list).into_iter().map(Alias::element).collect();
        let span = self.lower.span(list);
        let index = usize::from(method.starts_with("reduce"));
        self.flow.put(Holder::Argument(callback, index), elements.iter().copied());
        self.flow.handovers.extend(elements.into_iter().map(|target| Handover {
            caller: self.current,
            callee: Some(callback),
            site: Site { target, span, how: How::Passed },
        }));
    }

    fn hand_over(&mut self, callee: Option<Function>, arguments: &[Argument<'a>]) {
        for (index, argument) in arguments.iter().enumerate() {
            let values = self.given(argument);
            if let Some(function) = callee {
                self.flow.put(Holder::Argument(function, index), values.iter().copied());
            }
            let span = match argument.as_expression() {
                Some(js) => self.lower.span(js.get_inner_expression()),
                None => self.lower.span(argument),
            };
            self.flow.handovers.extend(values.into_iter().map(|target| Handover {
                caller: self.current,
                callee,
                site: Site { target, span, how: How::Passed },
            }));
        }
    }
}
