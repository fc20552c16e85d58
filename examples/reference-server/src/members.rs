//! Members, their tokens and their balance.

use std::time::Duration;

use axum::extract::State;
use faultbook::{ApiResult, ApiRouter, Unexpected};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    auth::{Admin, Hash, Member, generate_token},
    context::Context,
    contract::{errors, operations},
    text::Id,
};

const TOKEN_LIFETIME: Duration = Duration::from_hours(30 * 24);
const AUTH_REVIEW_LIMIT: i32 = 3;

pub fn routes() -> ApiRouter<Context> {
    ApiRouter::new().route(create_member).route(get_balance).route(request_auth_review)
}

/// A new member. The token cannot be read again.
#[derive(Serialize, ToSchema)]
pub struct NewMember {
    pub id: Id,
    pub token: String,
}

pub async fn enrol(context: &Context) -> Result<NewMember, Unexpected> {
    let member = NewMember { id: Id::generate(), token: generate_token() };
    let mut tx = context.db.begin().await?;
    tx.sql("INSERT INTO members (id) VALUES (?)").bind(&member.id).execute().await?;
    tx.sql("INSERT INTO member_tokens (token_hash, member_id, expires_at) VALUES (?, ?, ?)")
        .bind(Hash::of(&member.token))
        .bind(&member.id)
        .bind(context.clock.now() + TOKEN_LIFETIME)
        .execute()
        .await?;
    tx.commit().await?;
    Ok(member)
}

async fn create_member(
    _: Admin,
    State(context): State<Context>,
) -> ApiResult<NewMember, operations::CreateMember> {
    Ok(enrol(&context).await?)
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct Balance {
    cans: i64,
}

async fn get_balance(
    member: Member,
    State(context): State<Context>,
) -> ApiResult<Balance, operations::GetBalance> {
    Ok(context.db.sql("SELECT cans FROM members WHERE id = ?").bind(member.id).one().await?)
}

async fn request_auth_review(
    member: Member,
    State(Context { db, .. }): State<Context>,
) -> ApiResult<(), operations::RequestAuthReview> {
    let counted = db
        .sql("UPDATE members SET auth_reviews = auth_reviews + 1 WHERE id = ? AND auth_reviews < ?")
        .bind(member.id)
        .bind(AUTH_REVIEW_LIMIT)
        .execute()
        .await?;
    if counted == 0 {
        let limit = AUTH_REVIEW_LIMIT.into();
        return Err(errors::MemberAuthReviewLimitExceeded { limit }.into());
    }
    Ok(())
}
