//! Errors in TypeScript or JavaScript, worked out from the syntax. Nothing is run.

mod aliases;
mod audit;
mod changes;
mod choose;
mod declaration;
mod evaluate;
mod expression;
mod loader;
mod module;
mod value;

use std::rc::Rc;

use faultbook_model::{FileId, Files, Report, Span};

use self::{
    choose::{Choice, join},
    evaluate::Evaluator,
    loader::Loader,
    value::{Kind, Known, Object, Value, fault},
};
use super::{List, tree};

pub(super) fn read(
    file: FileId,
    export: Option<&str>,
    files: &dyn Files,
    report: &mut Report,
) -> Option<List> {
    // Choosing looks at every export. Only what the chosen ones need may cause a finding.
    let choice = Choice::make(&mut Evaluator::new(Loader::new(files, report)), file, export);
    let mut evaluator = Evaluator::new(Loader::new(files, report));
    let list = choice.and_then(|choice| list(&choice, file, &mut evaluator));
    evaluator.report_changes(file);
    list.map_err(|why| report.add((*why).clone())).ok()
}

fn list(choice: &Choice, file: FileId, evaluator: &mut Evaluator<'_>) -> Known<List> {
    let start = Span::new(file, 0..0);
    let mut value_of = |name: &str| -> Known<Value> {
        Ok(evaluator.named(file, name)?.unwrap_or(Value { kind: Kind::Undefined, span: start }))
    };
    let (main, companions) = match choice {
        Choice::List { name, companions } => (value_of(name)?, &companions[..]),
        Choice::Constants(names) => {
            let mut object = Object::default();
            for name in names {
                let value = value_of(name)?;
                object.members.push((value.span.holding(name.clone()), value));
            }
            (Value { kind: Kind::Object(Rc::new(object)), span: start }, &[][..])
        }
    };
    match &main.kind {
        Kind::Object(_) | Kind::List(_) => {}
        Kind::Unknown(why) => return Err(why.clone()),
        _ => {
            let problem = format!("this is {}", main.shape());
            return Err(fault(main.span, problem, "name a map, an enum, a union or an array"));
        }
    }
    let (mut records, mut gaps) = tree::records(&main);
    for name in companions {
        let (more, more_gaps) = tree::records(&value_of(name)?);
        join(&mut records, name, more);
        gaps.extend(more_gaps);
    }
    evaluator.loader.report.extend(gaps);
    Ok(List { records, assumptions: evaluator.assumptions.values().cloned().collect(), api: None })
}
