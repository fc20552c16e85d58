//! The set-up routes of `serve --sandbox`. They hand a token to anyone, so they are for loopback only.

pub mod promotions;
pub mod purchases;

use axum::extract::State;
use base64::{Engine, prelude::BASE64_STANDARD};
use faultbook::{ApiResult, ApiRouter};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{auth::Member, context::Context, contract::operations, members};

// These are no secrets. They are fixed so that they outlive a restart, and hold for every process.
pub const ADMIN_TOKEN: &str = "sandbox-admin-token";
pub const SIGN_API_KEY: &str = "sandbox-sign-api-key";

pub fn webhook_secret() -> String {
    format!("whsec_{}", BASE64_STANDARD.encode("the sandbox's webhook secret"))
}

pub fn routes() -> ApiRouter<Context> {
    ApiRouter::new().route(create_member).route(create_admin).route(expire_token)
}

#[derive(Serialize, ToSchema)]
struct BearerToken {
    token: String,
}

async fn create_member(
    State(context): State<Context>,
) -> ApiResult<BearerToken, operations::CreateSandboxMember> {
    Ok(BearerToken { token: members::enrol(&context).await?.token })
}

async fn create_admin() -> ApiResult<BearerToken, operations::CreateSandboxAdmin> {
    Ok(BearerToken { token: ADMIN_TOKEN.to_owned() })
}

async fn expire_token(
    member: Member,
    State(Context { db, clock, .. }): State<Context>,
) -> ApiResult<(), operations::ExpireSandboxToken> {
    let expire = db.sql("UPDATE member_tokens SET expires_at = ? WHERE member_id = ?");
    expire.bind(clock.now()).bind(member.id).execute().await?;
    Ok(())
}
