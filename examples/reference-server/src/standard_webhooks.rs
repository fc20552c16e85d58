//! Signs and verifies webhooks by the Standard Webhooks specification, version 1.0.0.

use std::fmt;
use std::str::FromStr;

use axum::http::{HeaderMap, HeaderValue};
use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;

const ID: &str = "webhook-id";
const TIMESTAMP: &str = "webhook-timestamp";
const SIGNATURE: &str = "webhook-signature";
const SECRET_PREFIX: &str = "whsec_";
const SIGNATURE_PREFIX: &str = "v1,";
const TOLERANCE_SECONDS: u64 = 300;

/// An endpoint's live secrets: one, or several during a rotation. Written `whsec_…,whsec_…`.
#[derive(Clone)]
pub struct Secrets(Vec<Vec<u8>>);

/// The text is not a list of secrets.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "each webhook secret is `whsec_` and then 24 to 64 bytes in base64; commas separate several"
)]
pub struct InvalidSecret;

/// The id cannot be signed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a webhook id is visible ASCII without a full stop")]
pub struct InvalidId;

/// Why a request is not to be believed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    /// A header is missing or malformed.
    #[error("the {0} header is missing or malformed")]
    Header(&'static str),
    /// The request was signed too far from now, and may be a replay.
    #[error("the timestamp is more than {TOLERANCE_SECONDS} seconds from now")]
    Stale,
    /// No live secret made any of the signatures.
    #[error("no signature matches")]
    Signature,
}

impl Secrets {
    /// One random secret.
    pub fn generate() -> Self {
        Self(vec![rand::random::<[u8; 32]>().to_vec()])
    }

    /// The secrets as they are written in configuration.
    pub fn expose(&self) -> String {
        let written = self
            .0
            .iter()
            .map(|secret| format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(secret)));
        written.collect::<Vec<_>>().join(",")
    }

    /// The headers of one delivery attempt, with a signature by each secret.
    pub fn sign(&self, id: &str, unix_seconds: i64, body: &[u8]) -> Result<HeaderMap, InvalidId> {
        if !is_valid_id(id) {
            return Err(InvalidId);
        }
        let content = signed_content(id, unix_seconds, body);
        let signatures: Vec<String> = self
            .keys()
            .map(|key| {
                format!("{SIGNATURE_PREFIX}{}", BASE64_STANDARD.encode(hmac::sign(&key, &content)))
            })
            .collect();
        let mut headers = HeaderMap::new();
        headers.insert(ID, HeaderValue::from_str(id).map_err(|_| InvalidId)?);
        headers.insert(TIMESTAMP, unix_seconds.into());
        headers.insert(
            SIGNATURE,
            signatures.join(" ").parse().expect("base64 is a valid header value"),
        );
        Ok(headers)
    }

    /// Checks a request against its body's raw bytes, and returns its webhook id.
    pub fn verify<'h>(
        &self,
        headers: &'h HeaderMap,
        body: &[u8],
        now_unix_seconds: i64,
    ) -> Result<&'h str, VerifyError> {
        let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
        let id = header(ID).filter(|id| is_valid_id(id)).ok_or(VerifyError::Header(ID))?;
        let sent: i64 = header(TIMESTAMP)
            .and_then(|text| text.parse().ok())
            .ok_or(VerifyError::Header(TIMESTAMP))?;
        let signatures = header(SIGNATURE).ok_or(VerifyError::Header(SIGNATURE))?;
        if sent.abs_diff(now_unix_seconds) > TOLERANCE_SECONDS {
            return Err(VerifyError::Stale);
        }

        let content = signed_content(id, sent, body);
        // The body is hashed once per secret, however many signatures the sender lists. Comparing
        // MACs of the two tags keeps the comparison constant in time.
        let is_signed = self.keys().any(|key| {
            let expected = hmac::sign(&key, hmac::sign(&key, &content).as_ref());
            signatures
                .split(' ')
                .filter_map(|signature| {
                    BASE64_STANDARD.decode(signature.strip_prefix(SIGNATURE_PREFIX)?).ok()
                })
                .any(|tag| hmac::verify(&key, &tag, expected.as_ref()).is_ok())
        });
        if is_signed { Ok(id) } else { Err(VerifyError::Signature) }
    }

    fn keys(&self) -> impl Iterator<Item = hmac::Key> {
        self.0.iter().map(|secret| hmac::Key::new(hmac::HMAC_SHA256, secret))
    }
}

/// A full stop in the id would let one signature stand for two different requests.
fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'.')
}

fn signed_content(id: &str, unix_seconds: i64, body: &[u8]) -> Vec<u8> {
    [format!("{id}.{unix_seconds}.").as_bytes(), body].concat()
}

impl FromStr for Secrets {
    type Err = InvalidSecret;

    fn from_str(text: &str) -> Result<Self, InvalidSecret> {
        let decode = |written: &str| {
            let secret =
                BASE64_STANDARD.decode(written.trim().strip_prefix(SECRET_PREFIX)?).ok()?;
            (24..=64).contains(&secret.len()).then_some(secret)
        };
        text.split(',').map(decode).collect::<Option<_>>().map(Self).ok_or(InvalidSecret)
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Secrets").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::time::{SystemTime, UNIX_EPOCH};

    use super::*;

    const NOW: i64 = 1_700_000_000;

    fn both(old: &Secrets, new: &Secrets) -> Secrets {
        format!("{}, {}\n", old.expose(), new.expose()).parse().unwrap()
    }

    #[test]
    fn signatures_match_the_published_vectors() {
        for (secret, id, timestamp, body, signature) in [
            (
                "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
                "msg_p5jXN8AQM9LWM0D4loKWxJek",
                1_614_265_330,
                r#"{"test": 2432232314}"#,
                "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
            ),
            (
                "C2FVsBQIhrscChlQIMV+b5sSYspob7oD",
                "msg_27UH4WbU6Z5A5EzD8u03UvzRbpk",
                1_649_367_553,
                r#"{"email":"test@example.com","username":"test_user"}"#,
                "v1,tZ1I4/hDygAJgO5TYxiSd6Sd0kDW6hPenDe+bTa3Kkw=",
            ),
        ] {
            let secrets: Secrets = format!("whsec_{secret}").parse().unwrap();
            let headers = secrets.sign(id, timestamp, body.as_bytes()).unwrap();
            assert_eq!(headers[SIGNATURE], signature);
            assert_eq!(secrets.verify(&headers, body.as_bytes(), timestamp), Ok(id));
        }
    }

    #[test]
    fn the_standardwebhooks_crate_accepts_our_signatures_under_either_secret() {
        let (old, new) = (Secrets::generate(), Secrets::generate());
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
        let body = r#"{"signer":"서명"}"#.as_bytes();
        let headers = both(&old, &new).sign("evt_1", now, body).unwrap();
        for secret in [old, new] {
            standardwebhooks::Webhook::new(&secret.expose())
                .unwrap()
                .verify(body, &headers)
                .unwrap();
        }
    }

    #[test]
    fn either_side_can_rotate_first() {
        let (old, new) = (Secrets::generate(), Secrets::generate());
        let rotating = both(&old, &new);
        for (sender, receiver) in
            [(&old, &rotating), (&new, &rotating), (&rotating, &old), (&rotating, &new)]
        {
            assert_eq!(
                receiver.verify(&sender.sign("evt_1", NOW, b"{}").unwrap(), b"{}", NOW),
                Ok("evt_1")
            );
        }
        assert_eq!(
            new.verify(&old.sign("evt_1", NOW, b"{}").unwrap(), b"{}", NOW),
            Err(VerifyError::Signature)
        );
    }

    #[test]
    fn a_changed_request_is_refused() {
        let secrets = Secrets::generate();
        let signed = secrets.sign("evt_1", NOW, b"{}").unwrap();
        assert_eq!(secrets.verify(&signed, b"{} ", NOW), Err(VerifyError::Signature));
        let other_version = signed[SIGNATURE].to_str().unwrap().replace("v1,", "v1a,");
        for (name, value, error) in [
            (ID, "evt_2", VerifyError::Signature),
            (ID, "evt.1", VerifyError::Header(ID)),
            (TIMESTAMP, "1700000001", VerifyError::Signature),
            (TIMESTAMP, "soon", VerifyError::Header(TIMESTAMP)),
            (TIMESTAMP, "-9223372036854775808", VerifyError::Stale),
            (SIGNATURE, "v1,", VerifyError::Signature),
            (SIGNATURE, &other_version, VerifyError::Signature),
        ] {
            let mut headers = signed.clone();
            headers.insert(name, value.parse().unwrap());
            assert_eq!(secrets.verify(&headers, b"{}", NOW), Err(error), "{name}: {value}");
            headers.remove(name);
            assert_eq!(secrets.verify(&headers, b"{}", NOW), Err(VerifyError::Header(name)));
        }
    }

    #[test]
    fn a_request_is_good_for_five_minutes_either_way() {
        let secrets = Secrets::generate();
        let headers = secrets.sign("evt_1", NOW, b"{}").unwrap();
        let accepted = [-301, -300, 300, 301]
            .map(|offset| secrets.verify(&headers, b"{}", NOW + offset).is_ok());
        assert_eq!(accepted, [false, true, true, false]);
    }

    #[test]
    fn ambiguous_ids_are_not_signed() {
        for id in ["", "evt.1", "evt 1", "evt\r\nx: y"] {
            assert_eq!(Secrets::generate().sign(id, NOW, b"{}"), Err(InvalidId));
        }
    }

    #[test]
    fn weak_or_malformed_secrets_are_refused_and_good_ones_are_not_shown() {
        let good = Secrets::generate().expose();
        for text in
            ["", "whsec_", "whsec_c2hvcnQ=", &good[SECRET_PREFIX.len()..], &format!("{good},")]
        {
            assert_eq!(text.parse::<Secrets>().unwrap_err(), InvalidSecret);
        }
        assert_eq!(format!("{:?}", good.parse::<Secrets>().unwrap()), "Secrets(..)");
    }
}
