use faultbook::{ContextValue, Number, RequestId};

fn sent(value: impl Into<ContextValue>) -> String {
    serde_json::to_string(&value.into()).unwrap()
}

#[test]
fn a_number_that_a_client_reads_exactly_is_sent_as_one() {
    assert_eq!(sent(0), "0");
    assert_eq!(sent(-0.0), "0");
    assert_eq!(sent(3.0), "3");
    assert_eq!(sent(0.1_f32), "0.1");
    assert_eq!(sent(u32::MAX), "4294967295");
    assert_eq!(sent(9_007_199_254_740_991_u64), "9007199254740991");
    assert_eq!(sent(-9_007_199_254_740_991_i128), "-9007199254740991");
    assert_eq!(sent(1e300).parse(), Ok(1e300));
}

#[test]
fn any_other_is_sent_as_text_or_refused() {
    assert_eq!(sent(9_007_199_254_740_993_i64), r#""9007199254740993""#);
    assert_eq!(sent(i64::MIN), r#""-9223372036854775808""#);
    assert_eq!(sent(u128::MAX), format!(r#""{}""#, u128::MAX));
    assert_eq!(sent(f64::NAN), r#""NaN""#);
    assert_eq!(sent(f32::NEG_INFINITY), r#""-inf""#);
    assert_eq!(
        Number::try_from(1_u64 << 53).unwrap_err().to_string(),
        "9007199254740992 cannot be sent as an exact JSON number"
    );
}

#[test]
fn a_request_id_is_a_lower_case_uuid_of_version_4() {
    assert!(RequestId::parse("req_123e4567-e89b-42d3-a456-426614174000").is_some());
    for text in [
        "123e4567-e89b-42d3-a456-426614174000",
        "req_123e4567-e89b-12d3-a456-426614174000",
        "req_123e4567-e89b-42d3-c456-426614174000",
        "req_123e4567e89b42d3a456426614174000",
        "req_{123e4567-e89b-42d3-a456-426614174000}",
        "req_123e4567-e89b-42d3-a456-426614174000\n",
    ] {
        assert_eq!(RequestId::parse(text), None, "{text}");
    }
}
