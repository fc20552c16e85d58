//! Members, their tokens and their balance.

use crate::{auth::generate_token, prelude::*};

const TOKEN_LIFETIME: Duration = Duration::from_hours(30 * 24);
const AUTH_REVIEW_LIMIT: i32 = 3;

pub fn routes() -> ApiRouter<Context> {
    ApiRouter::new()
        .route_with(create_member, about("Members", "Create a member"))
        .route_with(get_balance, about("Members", "Read the balance"))
        .route_with(request_auth_review, about("Members", "Ask for an identity review"))
}

/// A new member. The token cannot be read again.
#[derive(Serialize, ToSchema)]
pub struct NewMember {
    pub id: Id,
    pub token: String,
}

pub async fn enrol(context: &Context) -> Result<NewMember, Unexpected> {
    let id = Id::generate();
    let mut tx = context.db.begin().await?;
    tx.sql("INSERT INTO members (id) VALUES (?)", (&id,)).run().await?;
    let token = issue_token(&mut tx, &id, context.clock.now()).await?;
    tx.commit().await?;
    Ok(NewMember { id, token })
}

pub async fn issue_token(
    tx: &mut Transaction,
    member_id: &Id,
    now: Timestamp,
) -> Result<String, Unexpected> {
    let token = generate_token();
    let insert = "INSERT INTO member_tokens (token_hash, member_id, expires_at) VALUES (?, ?, ?)";
    tx.sql(insert, (Hash::of(&token), member_id, now + TOKEN_LIFETIME)).run().await?;
    Ok(token)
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
    Ok(context.db.sql("SELECT cans FROM members WHERE id = ?", (member.id,)).one().await?)
}

async fn request_auth_review(
    member: Member,
    State(Context { db, .. }): State<Context>,
) -> ApiResult<(), operations::RequestAuthReview> {
    let update =
        "UPDATE members SET auth_reviews = auth_reviews + 1 WHERE id = ? AND auth_reviews < ?";
    let counted = db.sql(update, (member.id, AUTH_REVIEW_LIMIT)).count().await?;
    if counted == 0 {
        let limit = AUTH_REVIEW_LIMIT.into();
        return Err(errors::MemberAuthReviewLimitExceeded { limit }.into());
    }
    Ok(())
}
