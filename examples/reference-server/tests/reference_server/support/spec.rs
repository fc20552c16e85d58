//! Holds responses against the document that the server serves.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use jsonschema::Validator;
use serde_json::Value;

pub struct Spec {
    document: Value,
    validators: Mutex<HashMap<String, Arc<Validator>>>,
}

impl Spec {
    pub fn new(document: Value) -> Self {
        Self { document, validators: Mutex::default() }
    }

    pub fn check(&self, method: &str, path: &str, status: u16, body: &str) {
        let Some((template, operation)) = self.operation(method, path) else {
            assert!(!body.starts_with(r#"{"ok""#), "{method} {path} is not documented: {body}");
            return;
        };
        let responses = &operation["responses"];
        let response = responses.get(status.to_string());
        let response = response.or(responses.get(format!("{}XX", status / 100)));
        let Some(response) = response else {
            assert_eq!(status, 413, "{method} {path} does not document this status: {body}");
            return;
        };
        let Some(schema) = response.pointer("/content/application~1json/schema") else { return };
        let key = format!("{method} {template} {status}");
        let validator =
            Arc::clone(self.validators.lock().unwrap().entry(key).or_insert_with(|| {
                let mut schema = schema.clone();
                schema["components"] = self.document["components"].clone();
                Arc::new(jsonschema::draft202012::new(&schema).unwrap())
            }));
        if let Err(error) = validator.validate(&serde_json::from_str(body).unwrap()) {
            panic!("{method} {path} is not as documented: {error}");
        }
    }

    fn operation(&self, method: &str, path: &str) -> Option<(&String, &Value)> {
        let segments: Vec<_> = path.split('?').next().unwrap().split('/').collect();
        self.document["paths"].as_object().unwrap().iter().find_map(|(template, item)| {
            let parts: Vec<_> = template.split('/').collect();
            let fits = |(part, segment): (&&str, &&str)| part.starts_with('{') || part == segment;
            let matches = parts.len() == segments.len() && parts.iter().zip(&segments).all(fits);
            Some((template, item.get(method.to_lowercase()).filter(|_| matches)?))
        })
    }
}
