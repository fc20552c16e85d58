//! Our own output verifies clean, and stops doing so when any one of its facts is changed.

use serde_json::{Value, json};

use crate::support::{Project, render};

const CODES: [&str; 3] = ["AUTH_EXPIRED", "ORDER_CLOSED", "ORDER_SOLD_OUT"];
const SOURCES: [&str; 3] = ["AUTH", "ORDER", "SERVER"];
const ACTIONS: [&str; 4] = ["RETRY", "FIX_REQUEST", "LOGIN_REQUIRED", "CONTACT_SUPPORT"];

fn output(out: &str, version: &str) -> Project {
    Project::shop(&format!("targets: {{ openapi: {{ out: {out}, version: '{version}' }} }}"))
}

/// Every value in `value`, with its JSON pointer.
fn places(value: &Value, pointer: String) -> Vec<(String, &Value)> {
    let children: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| (key.replace('/', "~1"), value)).collect()
        }
        _ => Vec::new(),
    };
    let below =
        children.into_iter().flat_map(|(step, child)| places(child, format!("{pointer}/{step}")));
    below.chain([(pointer.clone(), value)]).collect()
}

/// The wrong values that could stand in place of `value`.
fn corruptions(pointer: &str, value: &Value) -> Vec<Value> {
    let edited = |edit: &dyn Fn(&mut Value)| {
        let mut copy = value.clone();
        edit(&mut copy);
        copy
    };
    let without_each_key = || {
        value
            .as_object()
            .unwrap()
            .keys()
            .map(|key| edited(&|copy| _ = copy.as_object_mut().unwrap().remove(key)))
    };
    let is_example = pointer.contains("/example");
    let is_in_context = pointer.contains("/error_context/");
    match value {
        Value::String(text) if is_in_context && is_example => vec![json!(null), json!([text])],
        Value::Number(_) => vec![json!("3")],
        Value::String(_) if is_in_context && pointer.ends_with("/left/type") => {
            vec![json!("string")]
        }
        Value::String(_) if is_in_context && pointer.ends_with("/sku/type") => {
            vec![json!("number")]
        }
        Value::String(text) => match text.strip_prefix("#/components/schemas/") {
            Some(code) if CODES.contains(&code) => CODES
                .iter()
                .filter(|other| **other != code)
                .map(|other| json!(text.replace(code, other)))
                .collect(),
            _ => [&CODES[..], &SOURCES, &ACTIONS]
                .into_iter()
                .filter(|names| names.contains(&text.as_str()))
                .flat_map(|names| {
                    names.iter().filter(|other| *other != text).chain(&["UNHEARD_OF"])
                })
                .map(|other| json!(other))
                .collect(),
        },
        Value::Array(items)
            if pointer.ends_with("/error/oneOf")
                || pointer.ends_with("/error_context/required") =>
        {
            (0..items.len())
                .map(|index| edited(&|copy| _ = copy.as_array_mut().unwrap().remove(index)))
                .collect()
        }
        Value::Array(_) if pointer.ends_with("/enum") && !pointer.contains("/ok/") => {
            vec![edited(&|copy| copy.as_array_mut().unwrap().push(json!("UNHEARD_OF")))]
        }
        Value::Object(_) if pointer.ends_with("/error_context") && is_example => {
            without_each_key().chain([edited(&|copy| copy["stack"] = json!("at main"))]).collect()
        }
        Value::Object(_) if pointer.ends_with("/error_context") => {
            vec![edited(&|copy| copy["properties"]["stack"] = json!({ "type": "string" }))]
        }
        Value::Object(_) if pointer.ends_with("/error_context/properties") => {
            without_each_key().collect()
        }
        Value::Object(_) if pointer.ends_with("/responses") => vec![json!({ "400": value["200"] })],
        _ => Vec::new(),
    }
}

#[test]
fn our_own_output_verifies_clean() {
    for out in ["api.json", "api.yaml"] {
        for version in ["3.0", "3.1"] {
            Project::verifying(output(out, version).emit()).assert_clean();
        }
    }
}

#[test]
fn each_corruption_is_found() {
    for version in ["3.0", "3.1"] {
        let document = output("api.json", version).emit_value();
        let mut count = 0;
        for (pointer, value) in places(&document, String::new()) {
            for wrong in corruptions(&pointer, value) {
                let mut corrupted = document.clone();
                *corrupted.pointer_mut(&pointer).unwrap() = wrong.clone();
                let findings = render(&Project::verifying(format!("{corrupted:#}")).verify());
                assert!(
                    findings.contains("[openapi-drift]"),
                    "{version}: {pointer} = {wrong}\n{findings}"
                );
                count += 1;
            }
        }
        assert!(count > 100, "only {count} corruptions");
    }
}

#[test]
fn reordering_is_no_corruption() {
    let original = output("api.json", "3.1").emit_value();
    let mut reversed = original.clone();
    for (pointer, _) in
        places(&original, String::new()).into_iter().filter(|(_, value)| value.is_array())
    {
        reversed.pointer_mut(&pointer).unwrap().as_array_mut().unwrap().reverse();
    }
    assert_ne!(reversed, original);
    Project::verifying(reversed.to_string()).assert_clean();
}
