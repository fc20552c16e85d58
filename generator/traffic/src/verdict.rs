//! Asks the wire about one response.

use faultbook_model::{Descriptor, Operation};
use faultbook_wire::{Difference, Identity, Reading, Sent, Slot, json::Lazy, status};

use crate::{
    Skip,
    fault::{Fault, Problem},
    judge::Judge,
    recording::{RecordedBody, Response, media_type},
};

/// What one response comes to.
#[derive(Default)]
pub(crate) struct Verdict {
    pub skipped: Option<Skip>,
    pub is_failure: bool,
    pub faults: Vec<Fault>,
}

impl Verdict {
    pub fn of(response: &Response<'_>, judge: &Judge<'_>) -> Self {
        let mut verdict = Self::default();
        let outcome = (judge.operation(response)).and_then(|operation| {
            Case { judge, response, operation, verdict: &mut verdict }.hear()
        });
        verdict.skipped = outcome.err();
        // What fails outside the base is another API's.
        verdict.is_failure |= outcome != Err(Skip::OutsideBase)
            && ((400..600).contains(&response.status)
                || outcome.is_err() && judge.has_code(response));
        verdict
    }
}

/// A response on one of the API's routes, while it is judged.
struct Case<'a, 'c> {
    judge: &'a Judge<'c>,
    response: &'a Response<'a>,
    /// `None` if the catalog has no operations, so that any route may be the API's.
    operation: Option<&'c Operation>,
    verdict: &'a mut Verdict,
}

impl<'c> Case<'_, 'c> {
    fn hear(&mut self) -> Result<(), Skip> {
        let Self { judge, response, operation, .. } = *self;
        let (wire, status) = (&judge.catalog.wire, response.status);
        let is_bodiless =
            ["HEAD", "OPTIONS"].iter().any(|it| response.method.eq_ignore_ascii_case(it));
        if is_bodiless || !(200..600).contains(&status) {
            return Err(Skip::NoAnswer);
        }
        if status::is_success(status) && !status::has_body(status) {
            return Ok(());
        }
        let is_redirect = (300..400).contains(&status);
        let body = response.body.as_ref().map(RecordedBody::json);
        let reading = body.iter().flatten().next().map(|body| wire.read(status, body));
        match (&body, reading) {
            (_, Some(Reading::Failure(sent))) if !is_redirect || sent.code().is_some() => {
                self.verdict.is_failure = true;
                self.failure(&sent);
            }
            _ if is_redirect => return Err(Skip::NoAnswer),
            (None, _) => {
                let may_fail = |it: &&Operation| {
                    let is_its_status = |&id| judge.catalog[id].status == Some(status);
                    response.claims_json() != Some(false) && it.errors.iter().any(is_its_status)
                };
                if let Some(operation) = operation.filter(|it| status >= 400 || may_fail(it)) {
                    self.note(Fault::unrecorded(operation, status));
                }
                return Err(Skip::BodyNotRecorded);
            }
            (Some(Some(body)), Some(Reading::Success(_)))
                if response.claims_json() != Some(false) =>
            {
                if let Some(difference) =
                    judge.is_exact.then(|| wire.success_difference(body)).flatten()
                {
                    self.note_off_wire(Problem::of(&difference, status, None));
                }
            }
            (Some(json), _) if self.should_be_json(json.is_some()) => {
                self.note_off_wire(if json.is_some() {
                    "does not fit the wire"
                } else {
                    "is not JSON"
                });
            }
            _ => return Err(Skip::NotJson),
        }
        Ok(())
    }

    /// A success may be a download, and without operations a 404 may be an image's.
    fn should_be_json(&self, is_json: bool) -> bool {
        let is_the_apis = self.operation.is_some() || is_json;
        match (self.response.status, self.response.claims_json()) {
            (500.., _) | (_, Some(true)) => true,
            (200..300, Some(false)) => false,
            (200..300, None) => is_the_apis && self.judge.catalog.wire.success_marks.is_some(),
            (_, Some(false)) => self.operation.is_some(),
            (_, None) => is_the_apis,
        }
    }

    fn failure(&mut self, sent: &Sent<'_, Lazy<'_>>) {
        let (wire, is_exact, response) =
            (&self.judge.catalog.wire, self.judge.is_exact, self.response);
        if let Some((error, refused)) = self.identify(sent) {
            let declared = error.declared();
            let exact = || is_exact.then(|| wire.exact_difference(sent, &declared)).flatten();
            let difference = wire.difference(sent, response.status, &declared);
            self.note_difference(error, difference.or(refused).or_else(exact));

            let is_other = |sent: &String| media_type(&wire.content_type).as_ref() != Some(sent);
            if is_exact && response.media_type.as_ref().is_some_and(is_other) {
                let problem = format!("is not sent as `{}`", wire.content_type);
                self.note(Fault::mismatch(error, problem.into()));
            }
        }
        let has_code = || wire.field.as_ref().is_some_and(|field| field.shows(Slot::Code));
        for field in sent.fields.iter().filter(|_| has_code()) {
            if let Some((error, _)) = self.identify(field) {
                self.note_difference(error, wire.field_difference(field, &error.declared()));
            }
        }
    }

    /// The error that `sent` is, and why a client would refuse it.
    fn identify<'j>(
        &mut self,
        sent: &Sent<'j, Lazy<'_>>,
    ) -> Option<(&'c Descriptor, Option<Difference<'j>>)> {
        let (judge, status) = (self.judge, self.response.status);
        let code = sent.code().unwrap_or_default();
        let alike = judge.by_code.alike(code);
        let declared = alike.iter().map(|error| error.declared());
        let (name, misfit) = match (judge.catalog.wire.identify(sent, status, declared), alike) {
            (Identity::Known(error), _) => (error.name, None),
            (Identity::Misshapen(error, misfit), _) => (error.name, Some(misfit)),
            (Identity::Unknown, [first, ..]) => {
                let problem =
                    format!("shares its code with other errors, and none has status {status}");
                self.note(Fault::mismatch(first, problem.into()));
                return None;
            }
            (Identity::Unknown, []) => {
                let is_retired = judge.catalog.retired.contains(&code.to_uppercase());
                self.note(if is_retired {
                    Fault::retired(code)
                } else {
                    Fault::unknown_code(code)
                });
                return None;
            }
            (Identity::NoCode, _) => {
                self.note_off_wire("has no code where the wire has it");
                return None;
            }
        };
        let error = *alike.iter().find(|error| error.code == name)?;
        judge.see(error);
        if let Some(operation) = self.operation.filter(|it| !it.declares(error)) {
            self.note(Fault::undeclared(error, operation));
        }
        Some((error, misfit.map(Difference::Misfit)))
    }

    fn note_difference(&mut self, error: &Descriptor, difference: Option<Difference<'_>>) {
        if let Some(difference) = difference {
            let problem = Problem::of(&difference, self.response.status, Some(error));
            self.note(Fault::mismatch(error, problem));
        }
    }

    fn note_off_wire(&mut self, problem: impl Into<Problem>) {
        self.note(Fault::off_wire(self.operation, self.response.status, problem.into()));
    }

    fn note(&mut self, fault: Fault) {
        self.verdict.faults.push(fault);
    }
}
