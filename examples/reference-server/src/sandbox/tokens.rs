//! What a real sign-in would do.

use super::ADMIN_TOKEN;
use crate::{
    members::{self, NewMember},
    prelude::*,
};

pub fn routes() -> ApiRouter<Context> {
    ApiRouter::new()
        .route_with(create_member, about("Sandbox", "Get the token of a new member"))
        .route_with(sign_in, about("Sandbox", "Get another token for a member"))
        .route_with(create_admin, about("Sandbox", "Get the admin token"))
        .route_with(expire_token, about("Sandbox", "Make the member's tokens expire"))
}

#[derive(Serialize, ToSchema)]
struct BearerToken {
    token: String,
}

async fn create_member(
    State(context): State<Context>,
) -> ApiResult<NewMember, operations::CreateSandboxMember> {
    Ok(members::enrol(&context).await?)
}

async fn sign_in(
    State(Context { db, clock, .. }): State<Context>,
    Path(member_id): Path<Id>,
) -> ApiResult<NewMember, operations::SignInSandboxMember> {
    let mut tx = db.begin().await?;
    let member = tx.sql("SELECT id FROM members WHERE id = ?", (member_id,)).optional().await?;
    let (id,) = member.ok_or(errors::RequestParamInvalid)?;
    let token = members::issue_token(&mut tx, &id, clock.now()).await?;
    tx.commit().await?;
    Ok(NewMember { id, token })
}

async fn create_admin() -> ApiResult<BearerToken, operations::CreateSandboxAdmin> {
    Ok(BearerToken { token: ADMIN_TOKEN.to_owned() })
}

async fn expire_token(
    member: Member,
    State(Context { db, clock, .. }): State<Context>,
) -> ApiResult<(), operations::ExpireSandboxToken> {
    let expire = "UPDATE member_tokens SET expires_at = ? WHERE member_id = ?";
    db.sql(expire, (clock.now(), member.id)).run().await?;
    Ok(())
}
