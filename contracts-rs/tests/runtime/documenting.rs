#![expect(dead_code, reason = "most types here are only documented")]

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::Request,
};
use faultbook::{
    ApiResult, ApiRouter,
    utoipa::{Documented, OperationDoc},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower::ServiceExt;
use utoipa::{IntoParams, ToSchema};

use crate::{contract::operations::*, serving::Member};

impl Documented for Member {
    fn document(doc: &mut OperationDoc) {
        doc.bearer_auth("member");
    }
}

#[derive(Serialize, Deserialize, ToSchema)]
enum Kind {
    Passport,
}

#[derive(Serialize, ToSchema)]
struct Review {
    kind: Kind,
}

#[derive(Deserialize, IntoParams)]
struct Decision {
    approve: bool,
}

async fn request_review(_: Member, _: Json<Kind>) -> ApiResult<Review, RequestAuthReview> {
    Ok(Review { kind: Kind::Passport })
}

async fn decide(
    _: State<u8>,
    _: Path<u64>,
    _: Query<Decision>,
    _: Option<Json<String>>,
) -> ApiResult<(), DecideAuthReview> {
    Ok(())
}

async fn list_kinds() -> ApiResult<Vec<Kind>, ListReviewKinds> {
    Ok(vec![Kind::Passport])
}

fn api() -> (Router, Value) {
    let admin = ApiRouter::new().route_with(decide, |doc| doc.summary = Some("Decide".into()));
    let api = ApiRouter::new().route(request_review).route(list_kinds).merge(admin.with_state(7));
    let (router, document) = api.into_parts();
    (router, json!(document))
}

#[test]
fn each_operation_has_its_success_schema_and_exactly_its_errors() {
    let (_, document) = api();
    let boundary = ["REQUEST_PARAM_INVALID", "SERVER_UNEXPECTED"];
    for (path, method, data, own_codes) in [
        (
            "/members/me/auth-reviews",
            "post",
            json!({"$ref": "#/components/schemas/Review"}),
            &["AUTH_TOKEN_EXPIRED", "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED"][..],
        ),
        (
            "/admin/auth-reviews/{reviewId}",
            "put",
            json!({"type": "null"}),
            &["AUTH_TOKEN_EXPIRED", "MEMBER_REVIEW_ALREADY_DECIDED"],
        ),
        (
            "/auth-review-kinds",
            "get",
            json!({"type": "array", "items": {"type": "string", "enum": ["Passport"]}}),
            &[],
        ),
    ] {
        let response = &document["paths"][path][method]["responses"]["200"];
        let envelopes = &response["content"]["application/json"]["schema"]["oneOf"];
        assert_eq!(envelopes[0]["properties"]["data"], data);
        let mapping = &envelopes[1]["properties"]["error"]["discriminator"]["mapping"];
        let codes: Vec<_> = mapping.as_object().unwrap().keys().collect();
        assert_eq!(codes, [own_codes, &boundary].concat());
    }
}

#[test]
fn the_document_is_as_reviewed() {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/rust",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        // Whether keys keep their order depends on the features of other crates in the build.
        let mut document = api().1;
        document.sort_all_objects();
        insta::assert_snapshot!("served_openapi", format!("{document:#}"));
    });
}

#[tokio::test]
async fn what_is_documented_is_served() {
    let request = Request::get("/auth-review-kinds").body(String::new()).unwrap();
    assert_eq!(api().0.oneshot(request).await.unwrap().status(), 200);
}

#[test]
#[should_panic = "two different types are documented as `Kind`"]
fn two_types_cannot_share_a_name() {
    #[derive(Serialize, ToSchema)]
    struct Kind(u8);

    async fn other_kind() -> ApiResult<Kind, ListReviewKinds> {
        Ok(Kind(1))
    }

    let _ = ApiRouter::<()>::new().route(request_review).route(other_kind);
}
