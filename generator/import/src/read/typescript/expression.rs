//! The expressions whose value can be known without running them, taken out of oxc's tree.

use std::sync::Arc;

use faultbook_model::{FileId, Span, limits::MAX_DEPTH};
use oxc_ast::ast::{self, Expression as Js};
use oxc_span::GetSpan;

pub(super) struct Expression {
    pub form: Form,
    pub span: Span,
}

pub(super) enum Form {
    Text(Arc<str>),
    /// A template literal, or `+`.
    Joined(Vec<Expression>),
    List(Vec<Item>),
    Object(Vec<Item>),
    Name(String),
    /// An object and a key.
    Member(Box<[Expression; 2]>),
    Call(Box<Expression>, Vec<Expression>),
    Function(Arc<Function>),
    Null,
    Opaque,
}

/// One thing between an array's brackets or an object's braces.
pub(super) enum Item {
    Element(Expression),
    Property(Expression, Expression),
    Spread(Expression),
}

/// A helper that only returns an expression, such as `(entry) => entry`.
pub(super) struct Function {
    /// Each name, with its default.
    pub parameters: Vec<(String, Option<Expression>)>,
    pub result: Expression,
}

#[derive(Clone, Copy)]
pub(super) struct Lowering {
    file: FileId,
    depth: usize,
}

impl Lowering {
    pub fn new(file: FileId) -> Self {
        Self { file, depth: 0 }
    }

    pub fn span(self, node: &impl GetSpan) -> Span {
        Span::new(self.file, node.span().start as usize..node.span().end as usize)
    }

    pub fn at(self, node: &impl GetSpan, form: Form) -> Expression {
        Expression { form, span: self.span(node) }
    }

    pub fn expression(self, js: &Js<'_>) -> Expression {
        let inner = Self { depth: self.depth + 1, ..self };
        let js = js.get_inner_expression();
        let form = (self.depth < MAX_DEPTH).then(|| inner.form(js)).flatten();
        self.at(js, form.unwrap_or(Form::Opaque))
    }

    fn form(self, js: &Js<'_>) -> Option<Form> {
        Some(match js {
            Js::StringLiteral(text) if !text.lone_surrogates => {
                Form::Text(text.value.as_str().into())
            }
            Js::NullLiteral(_) => Form::Null,
            Js::Identifier(name) => Form::Name(name.name.to_string()),
            Js::TemplateLiteral(template) => self.template(template)?,
            Js::BinaryExpression(sum) if sum.operator == ast::BinaryOperator::Addition => {
                Form::Joined(vec![self.expression(&sum.left), self.expression(&sum.right)])
            }
            Js::ArrayExpression(array) => {
                Form::List(array.elements.iter().map(|it| self.element(it)).collect::<Option<_>>()?)
            }
            Js::ObjectExpression(object) => {
                Form::Object(object.properties.iter().map(|it| self.property(it)).collect())
            }
            Js::StaticMemberExpression(member) => {
                let key =
                    self.at(&member.property, Form::Text(member.property.name.as_str().into()));
                Form::Member(Box::new([self.expression(&member.object), key]))
            }
            Js::ComputedMemberExpression(member) => Form::Member(Box::new(
                [&member.object, &member.expression].map(|it| self.expression(it)),
            )),
            Js::CallExpression(call) => self.call(call)?,
            // One that is not a whole declaration might use its surroundings' parameters.
            Js::ArrowFunctionExpression(arrow) if self.depth == 1 && !arrow.r#async => {
                let result = match &arrow.body {
                    ast::ArrowFunctionBody::FunctionBody(body) => returned(body)?,
                    body => body.as_expression()?,
                };
                self.helper(&arrow.params, result)?
            }
            _ => return None,
        })
    }

    pub fn function(self, function: &ast::Function<'_>) -> Expression {
        let body = function.body.as_ref().filter(|_| !function.r#async && !function.generator);
        let inner = Self { depth: self.depth + 1, ..self };
        let form = body.and_then(|body| inner.helper(&function.params, returned(body)?));
        self.at(function, form.unwrap_or(Form::Opaque))
    }

    fn helper(self, parameters: &ast::FormalParameters<'_>, result: &Js<'_>) -> Option<Form> {
        let parameter = |parameter: &ast::FormalParameter<'_>| {
            let default = parameter.initializer.as_ref().map(|js| self.expression(js));
            Some((parameter.pattern.get_binding_identifier()?.name.to_string(), default))
        };
        let named = parameters.items.iter().map(parameter).collect::<Option<_>>()?;
        let function = Function { parameters: named, result: self.expression(result) };
        parameters.rest.is_none().then(|| Form::Function(Arc::new(function)))
    }

    fn template(self, template: &ast::TemplateLiteral<'_>) -> Option<Form> {
        let mut pieces = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            let text = quasi.value.cooked.as_ref().filter(|_| !quasi.lone_surrogates)?;
            pieces.push(self.at(quasi, Form::Text(text.as_str().into())));
            pieces.extend(template.expressions.get(index).map(|js| self.expression(js)));
        }
        Some(Form::Joined(pieces))
    }

    fn element(self, element: &ast::ArrayExpressionElement<'_>) -> Option<Item> {
        Some(match element {
            ast::ArrayExpressionElement::SpreadElement(spread) => {
                Item::Spread(self.expression(&spread.argument))
            }
            _ => Item::Element(self.expression(element.as_expression()?)),
        })
    }

    fn property(self, property: &ast::ObjectPropertyKind<'_>) -> Item {
        match property {
            ast::ObjectPropertyKind::SpreadProperty(spread) => {
                Item::Spread(self.expression(&spread.argument))
            }
            ast::ObjectPropertyKind::ObjectProperty(property) => {
                let key = match (property.key.static_name(), property.key.as_expression()) {
                    (Some(name), _) => self.at(&property.key, Form::Text(name.into())),
                    (None, Some(computed)) => self.expression(computed),
                    (None, None) => self.at(&property.key, Form::Opaque),
                };
                Item::Property(key, self.expression(&property.value))
            }
        }
    }

    fn call(self, call: &ast::CallExpression<'_>) -> Option<Form> {
        let arguments = call.arguments.iter().map(|it| Some(self.expression(it.as_expression()?)));
        let arguments: Vec<_> = arguments.collect::<Option<_>>()?;
        Some(if call.callee.is_specific_member_access("Object", "freeze") {
            arguments.into_iter().next()?.form
        } else if call.callee.is_specific_member_access("Object", "assign") {
            Form::Object(arguments.into_iter().map(Item::Spread).collect())
        } else {
            Form::Call(Box::new(self.expression(&call.callee)), arguments)
        })
    }
}

fn returned<'b, 'a>(body: &'b ast::FunctionBody<'a>) -> Option<&'b Js<'a>> {
    match &body.statements[..] {
        [ast::Statement::ReturnStatement(statement)] => statement.argument.as_ref(),
        _ => None,
    }
}
