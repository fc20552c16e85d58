//! Bearer tokens. They are checked in extractors, so an operation that takes a caller must declare
//! the errors of checking one, or it does not compile.

use axum::{
    extract::{FromRef, FromRequestParts},
    http::{header::AUTHORIZATION, request::Parts},
};
use faultbook::{Documented, utoipa::OperationDoc};
use ring::digest::{SHA256, digest};

use crate::prelude::*;

/// A SHA-256, in hex. Secrets are stored and compared only in this form, so neither a copy of the
/// database nor the time that a comparison takes gives one away.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent)]
pub struct Hash(String);

impl Hash {
    pub fn of(text: &str) -> Self {
        Self(hex::encode(digest(&SHA256, text.as_bytes())))
    }

    /// The hash of a request's bearer token.
    pub fn of_bearer(request: &Parts) -> Option<Self> {
        let (scheme, token) = request.headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| Self::of(token.trim_start()))
    }

    /// Refuses a request unless this is the hash of its bearer token.
    pub fn admit(&self, request: &Parts) -> Result<(), Raised<sets::ConfiguredToken>> {
        if Self::of_bearer(request).as_ref() != Some(self) {
            return Err(errors::AuthTokenInvalid.into());
        }
        Ok(())
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.0
    }
}

pub fn generate_token() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// A signed-in member.
pub struct Member {
    pub id: Id,
}

impl<S: Sync> FromRequestParts<S> for Member
where
    Context: FromRef<S>,
{
    type Rejection = Raised<sets::MemberToken>;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        let Context { db, clock, .. } = Context::from_ref(state);
        let token = Hash::of_bearer(request).ok_or(errors::AuthTokenInvalid)?;
        let select = "SELECT member_id, expires_at FROM member_tokens WHERE token_hash = ?";
        let found = db.sql(select, (token,)).optional().await?;
        let (id, expires_at): (Id, Timestamp) = found.ok_or(errors::AuthTokenInvalid)?;
        if clock.now() >= expires_at {
            return Err(errors::AuthTokenExpired.into());
        }
        Ok(Self { id })
    }
}

impl Documented for Member {
    fn document(doc: &mut OperationDoc) {
        doc.bearer_auth("member");
    }
}

/// The holder of the configured admin token.
pub struct Admin;

impl<S: Sync> FromRequestParts<S> for Admin
where
    Context: FromRef<S>,
{
    type Rejection = Raised<sets::ConfiguredToken>;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        Context::from_ref(state).admin_token.admit(request).map(|()| Self)
    }
}

impl Documented for Admin {
    fn document(doc: &mut OperationDoc) {
        doc.bearer_auth("admin");
    }
}
