//! Asks the wire about each response, and counts what it says.

use std::{
    borrow::Cow,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
};

use faultbook_model::{Catalog, Descriptor, ErrorId, Finding, Location, Operation, Report};
use faultbook_wire::{Difference, Identity, Reading, Sent, Slot, json::Lazy, status};
use foldhash::{HashMap, HashSet};

use crate::{
    Names, Skip, Summary,
    fault::{Fault, in_words},
    recording::{self, Place, Response, media_type, split_url},
    routes::{Routes, without_prefix},
};

/// Past this many, codes and keys from recordings go unnamed, so that memory stays bounded.
const MAX_NAMES: usize = 1_000;

/// How to judge.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Whether every key and constant must be as a generated server writes it.
    pub is_exact: bool,
    /// The URL, or only the path, below which the API is. Empty for any.
    pub base: &'a str,
}

/// Judges any number of recordings against one catalog.
#[derive(Debug)]
pub struct Judge<'c> {
    catalog: &'c Catalog,
    options: Options<'c>,
    routes: Routes<'c>,
    /// Errors without a code are under the empty text.
    by_code: HashMap<Cow<'c, str>, Vec<ErrorId>>,
    names: Names,
    named: HashSet<String>,
    is_seen: Vec<bool>,
    paths: Vec<PathBuf>,
    /// Where the response being judged is: a position in `paths`, and a place in that file.
    at: (usize, Place),
    /// Each with its first place and its count.
    faults: HashMap<Fault, ((usize, Place), u64)>,
    summary: Summary<'c>,
}

impl<'c> Judge<'c> {
    /// A judge that has seen nothing yet.
    pub fn new(catalog: &'c Catalog, options: Options<'c>) -> Self {
        let mut by_code = HashMap::<_, Vec<_>>::default();
        for (id, error) in catalog.identified_errors() {
            by_code.entry(error.wire_text()).or_default().push(id);
        }
        Self {
            catalog,
            options,
            routes: Routes::new(&catalog.operations),
            names: Names::like(by_code.keys()),
            by_code,
            named: HashSet::default(),
            is_seen: vec![false; catalog.errors.len()],
            paths: Vec::new(),
            at: (0, Place { line: 1, column: 1 }),
            faults: HashMap::default(),
            summary: Summary::default(),
        }
    }

    /// Judges the recording in `input`, which findings call `path`. Fails only if `input` does.
    pub fn read(&mut self, path: &Path, input: impl Read) -> io::Result<()> {
        let file = self.paths.len();
        self.paths.push(path.to_owned());
        recording::read(input, |place, entry| {
            self.at = (file, place);
            match entry {
                Ok(response) => self.count(&response),
                Err(reason) => self.note(Fault::unreadable(reason)),
            }
        })
    }

    /// Adds the findings to `report`, in the order of their first places.
    pub fn finish(self, report: &mut Report) -> Summary<'c> {
        let mut faults = Vec::from_iter(self.faults);
        faults.sort_by(|(a, at_a), (b, at_b)| (at_a, &a.message).cmp(&(at_b, &b.message)));
        for (fault, ((file, Place { line, column }), count)) in faults {
            let location = Location { path: &self.paths[file], line, column: column.max(1) };
            let span = report.sources.add_place(location);
            let mut finding = Finding::new(fault.rule, span, fault.message).with_help(fault.help);
            finding.detail = (count > 1).then(|| format!("this is the first of {count}"));
            (finding.subject, finding.count) = (fault.subject, Some(count));
            report.add(finding);
        }
        let unseen = self.catalog.errors.iter().zip(self.is_seen).filter(|(_, is_seen)| !is_seen);
        Summary {
            never_seen: unseen.map(|(error, _)| error.code.as_str()).collect(),
            ..self.summary
        }
    }

    fn count(&mut self, response: &Response<'_>) {
        match self.judge(response) {
            Ok(()) => {
                self.summary.judged += 1;
                self.summary.has_judged_failure |= response.status >= 400;
            }
            Err(reason) => {
                *self.summary.skipped.entry(reason).or_default() += 1;
                if reason != Skip::OutsideBase && !self.summary.has_judged_failure {
                    self.summary.has_skipped_failure |= self.is_failure(response);
                }
            }
        }
    }

    /// Some wires send a failure with 200.
    fn is_failure(&self, response: &Response<'_>) -> bool {
        let has_code = |body: Lazy<'_>| {
            let reading = self.catalog.wire.read(response.status, &body);
            matches!(reading, Reading::Failure(sent) if sent.code().is_some())
        };
        (400..600).contains(&response.status)
            || response.body.as_deref().and_then(Lazy::of_body).is_some_and(has_code)
    }

    fn judge(&mut self, response: &Response<'_>) -> Result<(), Skip> {
        let (wire, status) = (&self.catalog.wire, response.status);
        let operation = self.operation(response)?;
        let is_bodiless =
            ["HEAD", "OPTIONS"].iter().any(|it| response.method.eq_ignore_ascii_case(it));
        if is_bodiless || !(200..600).contains(&status) {
            return Err(Skip::NoAnswer);
        }
        if status::is_success(status) && !status::has_body(status) {
            return Ok(());
        }
        let body = response.body.as_deref().map(Lazy::of_body);
        let reading = body.iter().flatten().next().map(|body| wire.read(status, body));
        match (&body, reading) {
            (_, Some(Reading::Failure(sent))) if !is_redirect(status) || sent.code().is_some() => {
                self.summary.has_judged_failure = true;
                self.failure(&sent, response, operation);
            }
            _ if is_redirect(status) => return Err(Skip::NoAnswer),
            (None, _) => {
                if let Some(operation) = operation.filter(|_| status >= 400) {
                    self.note(Fault::unrecorded(operation, status));
                }
                return Err(Skip::BodyNotRecorded);
            }
            (Some(Some(body)), Some(Reading::Success(_)))
                if response.claims_json() != Some(false) =>
            {
                let difference = self.options.is_exact.then(|| wire.success_difference(body));
                if let Some(difference) = difference.flatten() {
                    let problem = in_words(&difference, status, None, |key| self.may_name(key));
                    self.note(Fault::off_wire(operation, status, &problem));
                }
            }
            (Some(json), _) if self.should_be_json(response, operation, json.is_some()) => {
                let problem = if json.is_some() { "does not fit the wire" } else { "is not JSON" };
                self.note(Fault::off_wire(operation, status, problem));
            }
            _ => return Err(Skip::NotJson),
        }
        Ok(())
    }

    /// `None` if the catalog has no operations, so that any route may be the API's.
    fn operation(&self, response: &Response<'_>) -> Result<Option<&'c Operation>, Skip> {
        let (origin, path) = response.origin_and_path();
        let (base_origin, base_path) = split_url(self.options.base.trim_end_matches('/'));
        let is_own =
            origin.is_empty() || base_origin.is_empty() || origin.eq_ignore_ascii_case(base_origin);
        let below = path
            .strip_prefix(base_path)
            .filter(|it| base_path.is_empty() || it.is_empty() || it.starts_with('/'));
        let below = below.filter(|_| is_own).ok_or(Skip::OutsideBase)?;
        if self.catalog.operations.is_empty() {
            return Ok(None);
        }
        // A catalog's routes may or may not spell a prefix out.
        let mut paths = iter::successors(Some(below), |path| without_prefix(path)).chain([path]);
        let found = paths.find_map(|path| self.routes.find(&response.method, path));
        found.map(Some).ok_or(Skip::NoOperation)
    }

    /// A success may be a download, and without operations a 404 may be an image's.
    fn should_be_json(
        &self,
        response: &Response<'_>,
        operation: Option<&Operation>,
        is_json: bool,
    ) -> bool {
        let is_the_apis = operation.is_some() || is_json;
        match (response.status, response.claims_json()) {
            (500.., _) | (_, Some(true)) => true,
            (200..300, Some(false)) => false,
            (200..300, None) => is_the_apis && self.catalog.wire.success_marks.is_some(),
            (_, Some(false)) => operation.is_some(),
            (_, None) => is_the_apis,
        }
    }

    fn failure(
        &mut self,
        sent: &Sent<'_, Lazy<'_>>,
        response: &Response<'_>,
        operation: Option<&Operation>,
    ) {
        let (wire, status) = (&self.catalog.wire, response.status);
        if let Some((error, refused)) = self.identify(sent, status, operation) {
            let (declared, is_exact) = (error.declared(), self.options.is_exact);
            let exact = || is_exact.then(|| wire.exact_difference(sent, &declared)).flatten();
            let difference = wire.difference(sent, status, &declared).or(refused).or_else(exact);
            self.note_difference(error, status, difference);

            let own = media_type(&wire.content_type).filter(|_| is_exact);
            if own.zip(response.media_type.as_ref()).is_some_and(|(own, sent)| own != *sent) {
                self.note(Fault::mismatch(
                    error,
                    &format!("is not sent as `{}`", wire.content_type),
                ));
            }
        }
        let have_codes = wire.field.as_ref().is_some_and(|field| field.shows(Slot::Code));
        for field in sent.fields.iter().filter(|_| have_codes) {
            if let Some((error, _)) = self.identify(field, status, operation) {
                self.note_difference(
                    error,
                    status,
                    wire.field_difference(field, &error.declared()),
                );
            }
        }
    }

    /// The error that `sent` is, and why a client would refuse it.
    fn identify<'j>(
        &mut self,
        sent: &Sent<'j, Lazy<'_>>,
        status: u16,
        operation: Option<&Operation>,
    ) -> Option<(&'c Descriptor, Option<Difference<'j>>)> {
        let (catalog, code) = (self.catalog, sent.code().unwrap_or_default());
        let alike = self.by_code.get(code).map_or(&[][..], Vec::as_slice);
        let declared = alike.iter().map(|&id| catalog[id].declared());
        let (name, misfit) = match (catalog.wire.identify(sent, status, declared), alike) {
            (Identity::Known(error), _) => (error.name, None),
            (Identity::Misshapen(error, misfit), _) => (error.name, Some(misfit)),
            // Several errors share the code, and none has this status.
            (Identity::Unknown, [first, ..]) => {
                let problem =
                    format!("shares its code with other errors, and none has status {status}");
                self.note(Fault::mismatch(&catalog[*first], &problem));
                return None;
            }
            (Identity::Unknown, []) => {
                let is_retired = catalog.retired.contains(&code.to_uppercase());
                let shown = (is_retired || self.may_name(code)).then_some(code);
                self.note(Fault::unknown_code(shown, is_retired));
                return None;
            }
            (Identity::NoCode, _) => {
                self.note(Fault::off_wire(operation, status, "has no code where the wire has it"));
                return None;
            }
        };
        let id = catalog.find_error(name)?;
        self.is_seen[id.index()] = true;
        if let Some(operation) = operation.filter(|it| it.errors.binary_search(&id).is_err()) {
            self.note(Fault::undeclared(&catalog[id], operation));
        }
        Some((&catalog[id], misfit.map(Difference::Misfit)))
    }

    fn note_difference(
        &mut self,
        error: &Descriptor,
        status: u16,
        difference: Option<Difference<'_>>,
    ) {
        if let Some(difference) = difference {
            let problem = in_words(&difference, status, Some(error), |key| self.may_name(key));
            self.note(Fault::mismatch(error, &problem));
        }
    }

    fn may_name(&mut self, text: &str) -> bool {
        if self.named.len() < MAX_NAMES {
            self.named.extend(self.names.shown(text).map(str::to_owned));
        }
        self.named.contains(text)
    }

    fn note(&mut self, fault: Fault) {
        self.faults.entry(fault).or_insert((self.at, 0)).1 += 1;
    }
}

fn is_redirect(status: u16) -> bool {
    (300..400).contains(&status)
}
