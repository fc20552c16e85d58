//! What responses are judged against. Several threads share it.

use std::{
    iter,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use faultbook_model::{ByWireCode, Catalog, Descriptor, Operation};
use faultbook_wire::Reading;

use crate::{
    Skip,
    recording::{RecordedBody, Response, split_url},
    routes::{Routes, without_prefix},
};

/// How to judge.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Whether every key and constant must be as a generated server writes it.
    pub is_exact: bool,
    /// The URL, or only the path, below which the API is. Empty for any.
    pub base: &'a str,
}

#[derive(Debug)]
pub(crate) struct Judge<'c> {
    pub catalog: &'c Catalog,
    pub is_exact: bool,
    /// The origin and the path of [`Options::base`].
    base: (&'c str, &'c str),
    routes: Routes<'c>,
    pub by_code: ByWireCode<'c>,
    /// By the error's id.
    is_seen: Vec<AtomicBool>,
}

impl<'c> Judge<'c> {
    pub fn new(catalog: &'c Catalog, Options { is_exact, base }: Options<'c>) -> Self {
        Self {
            catalog,
            is_exact,
            base: split_url(base.trim_end_matches('/')),
            routes: Routes::new(&catalog.operations),
            by_code: ByWireCode::of(&catalog.errors),
            is_seen: catalog.errors.iter().map(|_| false.into()).collect(),
        }
    }

    /// The codes that no response has had.
    pub fn never_seen(&self) -> Vec<&'c str> {
        let errors = self.catalog.errors.iter();
        errors.filter(|it| !self.is_seen[it.id.index()].load(Relaxed)).map(|it| &*it.code).collect()
    }

    /// Some wires send a failure with 200.
    pub fn has_code(&self, response: &Response<'_>) -> bool {
        let wire = &self.catalog.wire;
        response.body.as_ref().and_then(RecordedBody::json).is_some_and(|body| {
            !matches!(wire.read(response.status, &body), Reading::Success(_))
                && wire.sent(&wire.failure, &body).code().is_some()
        })
    }

    pub fn operation(&self, response: &Response<'_>) -> Result<Option<&'c Operation>, Skip> {
        let ((origin, path), (base_origin, base_path)) = (response.origin_and_path(), self.base);
        let is_own =
            origin.is_empty() || base_origin.is_empty() || origin.eq_ignore_ascii_case(base_origin);
        let below = match base_path {
            "" => Some(path),
            _ => path.strip_prefix(base_path).filter(|it| it.is_empty() || it.starts_with('/')),
        };
        let below = below.filter(|_| is_own).ok_or(Skip::OutsideBase)?;
        if self.catalog.operations.is_empty() {
            return Ok(None);
        }
        // A catalog's routes may or may not spell a prefix out.
        let mut paths = iter::successors(Some(below), |path| without_prefix(path)).chain([path]);
        let found = paths.find_map(|path| self.routes.find(&response.method, path));
        found.map(Some).ok_or(Skip::NoOperation)
    }

    pub fn see(&self, error: &Descriptor) {
        // Writing each time would make the threads fight over the memory.
        let is_seen = &self.is_seen[error.id.index()];
        if !is_seen.load(Relaxed) {
            is_seen.store(true, Relaxed);
        }
    }
}
