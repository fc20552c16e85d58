include!("../../../snapshots/rust/reviews.snap.rs");

fn main() {
    let _missing = errors::MemberAuthReviewLimitExceeded {};
    let _extra = errors::MemberAuthReviewLimitExceeded { limit: 3.into(), secret: 1.into() };
    let _undeclared = errors::AuthTokenExpired { secret: 1.into() };
    let _text_for_number = errors::MemberAuthReviewLimitExceeded { limit: "3".into() };
    let _number_for_text = errors::MemberReviewAlreadyDecided { decided_on: 3 };
    let _may_be_rounded = errors::MemberAuthReviewLimitExceeded { limit: 3_u64.into() };
}
