//! `faultbook traffic`. Recordings that Chromium and Spring make are tested under `tests/ci`.

use serde_json::{Value, json};

use crate::support::{Project, Run};

const CATALOG: &str = "\
format: 1
name: Rooms
version: 1.0.0
sources: { ROOM: Rooms. }
contextKeys: { limit: number }
wire:
  success: { ok: true, data: $data }
  failure: { ok: false, status: $status, code: $code, action: $action, errors: $fields, ...: $context }
  field: { pointer: $pointer, code: $code }
errors:
  ROOM_MISSING: &base { source: ROOM, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: a, wireCode: R1, status: 404 }
  ROOM_GONE: { <<: *base, messageKey: b, status: 410 }
  ROOM_FULL: { <<: *base, messageKey: c, wireCode: 7, status: 409, messageArgContextKeys: [limit, 'until?'] }
operations:
  getRoom: { route: 'GET /rooms/{id}', surfaces: [MOBILE_APP], errors: [ROOM_MISSING, ROOM_GONE] }
  getMine: { route: GET /rooms/mine, surfaces: [MOBILE_APP] }
  join: { route: 'POST /rooms/{id}/v{version}.json', surfaces: [MOBILE_APP], errors: [ROOM_FULL] }
retired: [ROOM_OLD]
";

const JOIN: &str = "POST /rooms/1/v2.json";

fn line(request: &str, status: u16, body: Value) -> String {
    let (method, url) = request.split_once(' ').unwrap();
    json!({ "method": method, "url": url, "status": status, "body": body }).to_string() + "\n"
}

/// `ROOM_FULL` as it should be sent, but for `changes`. A null removes its key.
fn full(changes: Value) -> Value {
    let mut body =
        json!({ "ok": false, "status": 409, "code": 7, "action": "FIX_REQUEST", "limit": 4 });
    let members = body.as_object_mut().unwrap();
    members.extend(changes.as_object().unwrap().clone());
    members.retain(|_, value| !value.is_null());
    body
}

fn traffic(recording: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let project = Project::empty();
    project.write("catalog.yaml", CATALOG).write("calls", recording);
    project.run(&[&["traffic", "calls"], options].concat())
}

/// Each as `line:column count rule: message`.
fn findings(recording: impl AsRef<[u8]>, options: &[&str]) -> Vec<String> {
    let report = traffic(recording, &[options, &["--format", "json"]].concat()).json();
    let in_words = |it: &Value| {
        let (rule, message) = (it["rule"].as_str().unwrap(), it["message"].as_str().unwrap());
        let message = message.lines().next().unwrap();
        format!("{}:{} {} {rule}: {message}", it["line"], it["column"], it["count"])
    };
    report["findings"].as_array().unwrap().iter().map(in_words).collect()
}

#[test]
fn a_server_that_keeps_the_contract_passes_and_the_summary_says_what_was_seen() {
    let recording = [
        line(
            "GET https://api.example/api/v1/rooms/1/?a=/b",
            200,
            json!({ "ok": true, "data": [1] }),
        ),
        line(JOIN, 409, full(json!({}))),
        line(JOIN, 409, full(json!({ "until": "noon" })).to_string().into()),
        line(JOIN, 204, "".into()),
        line("GET /rooms/1", 304, "".into()),
        line("GET /logo.png", 404, "<html>".into()),
    ];
    traffic(format!("\u{feff}{}", recording.join("\r\n")), &["--exact"])
        .exits(0)
        .says("Judged 4 responses and skipped 2: 1 on no operation's route, 1 with no answer")
        .says("Never saw 2 codes: `ROOM_GONE`, `ROOM_MISSING`.");
}

#[test]
fn each_way_to_break_the_contract_is_named() {
    let field = |code: &str| json!({ "errors": [{ "pointer": "/a", "code": code }] });
    for (request, status, body, expected) in [
        (JOIN, 409, full(json!({ "code": "R9" })), "unknown-code: the catalog has no code `R9`"),
        (JOIN, 409, full(json!({ "code": "ROOM_OLD" })), "unknown-code: `ROOM_OLD` is retired"),
        (JOIN, 409, full(field("R9")), "unknown-code: the catalog has no code `R9`"),
        ("GET /rooms/mine", 409, full(json!({})), "undeclared: `getMine` (GET /rooms/mine)"),
        (JOIN, 400, full(json!({})), "mismatch: `ROOM_FULL` is sent with status 400, not 409"),
        (JOIN, 400, full(json!({ "code": "R1" })), "mismatch: `ROOM_GONE` shares its code"),
        (JOIN, 409, full(json!({ "action": "RETRY" })), "without its action, `FIX_REQUEST`"),
        (JOIN, 409, full(json!({ "limit": null })), "lacks the context key `limit`"),
        (JOIN, 409, full(json!({ "limit": "4" })), "another type under the context key `limit`"),
        (JOIN, 409, full(json!({ "until": [] })), "another type under the context key `until`"),
        (JOIN, 409, full(json!({ "code": null })), "has no code where the wire has it"),
        (JOIN, 200, json!({ "id": 1 }), "has no code where the wire has it"),
        (JOIN, 500, "<html>".into(), "to `POST /rooms/{id}/v{version}.json` is not JSON"),
    ] {
        let found = findings(line(request, status, body), &[]);
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{expected}: {found:?}");
    }
}

#[test]
fn exact_finds_what_a_reader_would_forgive() {
    for (status, body, expected) in [
        (409, full(json!({ "trace": "x" })), "the extra key `trace`"),
        (409, full(json!({ "ok": null })), "lacks the key `ok`"),
        (409, full(json!({ "ok": 0 })), "another constant or type under `ok`"),
        (409, full(json!({ "code": "7" })), "another constant or type under `code`"),
        (409, full(json!({ "status": 400 })), "a wrong value at `$status`"),
        (409, full(json!({ "errors": [] })), "another constant or type under `errors`"),
        (200, json!({ "ok": true, "data": 1, "took": 2 }), "the extra key `took`"),
    ] {
        let recording = line(JOIN, status, body);
        traffic(&recording, &[]).exits(0);
        traffic(&recording, &["--exact"]).exits(1).says(expected);
    }
}

#[test]
fn like_findings_are_one_and_a_bad_line_stops_nothing() {
    let unknown = line(JOIN, 409, full(json!({ "code": "R9" })));
    let long = "x".repeat(17 << 20);
    let text = format!("{{\"cut\n{unknown}{{}}\n{long}\n{unknown}");
    assert_eq!(
        findings([text.as_bytes(), b"\xff\n", unknown.as_bytes()].concat(), &[]),
        [
            "1:1 1 traffic-unreadable: this line is not JSON",
            "2:1 3 traffic-unknown-code: the catalog has no code `R9`",
            "3:1 1 traffic-unreadable: this line has no `method`",
            "4:1 1 traffic-unreadable: this line is over the limit of 16 MiB",
            "6:1 1 traffic-unreadable: this response is not recorded in UTF-8",
        ]
    );
}

#[test]
fn a_har_is_judged_as_far_as_it_goes() {
    let entry = |content: Value| {
        let request = json!({ "method": "GET", "url": "https://api.example/rooms/1" });
        json!({ "request": request, "response": { "status": 404, "content": content } })
    };
    let encoded = entry(json!({ "encoding": "base64", "text": "eyJjb2RlIjoiUjkifQ==" }));
    let unrecorded = entry(json!({ "size": 20 }));
    let har = format!("{{\n \"log\": {{ \"entries\": [\n{unrecorded},\n  {encoded},\n{{}},\n{{");
    assert_eq!(
        findings(&har, &[]),
        [
            "3:1 1 traffic-unreadable: a 404 response to `GET /rooms/{id}` has no recorded body",
            "4:3 1 traffic-unknown-code: the catalog has no code `R9`",
            "5:1 1 traffic-unreadable: this entry has no `request.method`",
            "6:1 1 traffic-unreadable: from here on, this file is not a HAR",
        ]
    );
    traffic(&har, &[]).says("skipped 1: 1 with no recorded body");
}

#[test]
fn a_broken_har_is_reported_at_its_fault() {
    let pages = "{\"id\": 1},\n".repeat(10_000);
    let har = format!("{{\"log\": {{\"pages\": [\n{pages}{{\"é\": oops}}], \"entries\": []}}}}");
    traffic(&har, &[]).says(":10002:7").says("from here on, this file is not a HAR");
}

#[test]
fn a_har_reads_alike_wherever_its_buffers_end() {
    let entry = |code: &str, padding: usize| {
        let content =
            json!({ "text": json!({ "code": code, "pad": "}é".repeat(padding) }).to_string() });
        json!({
            "request": { "method": "GET", "url": "https://api.example/rooms/1" },
            "response": { "status": 404, "content": content },
            "timings": vec![-1.25e-7; padding],
        })
    };
    // From a few bytes to many buffers.
    let mut entries = Vec::from_iter((0..600).chain([100_000]).map(|padding| entry("R8", padding)));
    entries.push(entry("R9", 0));
    let har = json!({ "log": { "a": [1.5, null], "entries": entries, "pages": [{}] }, "z": 1 });
    for text in [har.to_string(), format!("{har:#}")] {
        let start = text[..text.rfind("\"request\"").unwrap()].rfind('{').unwrap();
        let line = text[..=start].lines().count();
        let column = text[..=start].lines().last().unwrap().chars().count();
        let found = findings(&text, &[]);
        assert!(found[0].contains(" 601 traffic-unknown-code"), "{found:?}");
        assert_eq!(
            found[1..],
            [format!("{line}:{column} 1 traffic-unknown-code: the catalog has no code `R9`")]
        );
    }
}

#[test]
fn judging_nothing_is_no_pass() {
    traffic("", &[]).exits(2).says("no response was judged");
    let recording = line("POST https://api.example/chat/rooms/1/v2.json", 409, full(json!({})));
    traffic(&recording, &[]).exits(2).says("--base");
    traffic(&recording, &["--base", "https://other.example/chat"]).exits(2);
    traffic(&recording, &["--base", "https://api.example/chat/"]).exits(0);
    traffic(&recording, &["--base", "/chat"]).exits(0);
}

#[test]
fn skipping_every_failure_is_no_pass() {
    let success = line(JOIN, 200, json!({ "ok": true, "data": 1 }));
    let failure = line(JOIN, 409, full(json!({})));
    let misspelt = failure.replace("\"body\"", "\"bdoy\"");
    let elsewhere = |status| line("GET /halls", status, full(json!({})));
    for skipped in [&misspelt, &elsewhere(409), &elsewhere(200)] {
        traffic(format!("{success}{skipped}"), &[]).exits(2).says("every failure was skipped");
    }
    traffic(&success, &[]).exits(0);
    let foreign = line("GET https://ads.example/a", 404, "".into());
    traffic(foreign + &success, &["--base", "https://api.example"]).exits(0);
    traffic(elsewhere(409) + &failure, &[]).exits(0);
    traffic(failure + &misspelt, &[]).exits(1).says("has no recorded body");
    traffic(success + &line(JOIN, 500, "".into()), &[]).exits(1).says("does not fit the wire");
}

#[test]
fn on_the_envelope_any_200_may_be_a_failure() {
    let project = Project::empty();
    let catalog = "format: 1\nname: A\nversion: 1.0.0\nsources: { A: A. }
errors: { A_GONE: { source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a } }
operations: { get: { route: GET /a, surfaces: [MOBILE_APP], errors: [A_GONE] } }";
    let success = line("GET /a", 200, json!({ "ok": true, "data": 1 }));
    let half = line("GET /b", 200, json!({ "ok": false, "error": { "error_code": "A_NEW" } }));
    for (doubtful, exit) in [(success.replace("body", "bdoy"), 1), (half, 2)] {
        project.write("catalog.yaml", catalog).write("calls", format!("{success}{doubtful}"));
        project.run(&["traffic", "calls"]).exits(exit);
    }
}

#[test]
fn a_route_matches_however_its_path_is_escaped() {
    let escaped = line("POST /r%6Foms/a%2Fb/v2%2ejson", 409, full(json!({})));
    traffic(escaped, &[]).exits(0).says("Judged 1 response and skipped 0");
}

#[test]
fn a_long_recording_keeps_its_places_and_counts() {
    let [good, bad] = [json!({}), json!({ "code": "R9" })].map(|it| line(JOIN, 409, full(it)));
    let recording = good.repeat(10_000) + &(bad + &good).repeat(5_000);
    let expected = "10001:1 5000 traffic-unknown-code: the catalog has no code `R9`";
    assert_eq!(findings(recording, &[]), [expected]);
}

#[test]
fn no_value_of_a_recording_is_in_any_output() {
    const SECRET: &str = "s3cr3tT0k3n9";
    let request =
        format!("POST https://ann:{SECRET}@api.example/rooms/{SECRET}/v1.json?k={SECRET}");
    let mut recording = format!("{SECRET}\n{{\"status\": \"{SECRET}\"}}\n");
    for key in ["code", "action", "limit", "status", "ok", SECRET] {
        recording += &line(&request, 409, full(json!({ key: SECRET })));
    }
    recording += &line(&request, 500, SECRET.into());
    assert_eq!(findings(&recording, &["--exact"]).len(), 9);
    for format in ["human", "json", "github"] {
        let run = traffic(&recording, &["--exact", "--format", format]).exits(1);
        assert!(!(run.stdout + &run.stderr).contains(SECRET));
    }
}

#[test]
fn endless_unknown_codes_are_a_bounded_number_of_findings() {
    let unknown = |n: u32| line(JOIN, 409, json!({ "code": format!("X{n}") }));
    let found = findings(String::from_iter((0..1_500).map(unknown)), &[]);
    assert_eq!(found.len(), 1_001);
    assert!(found[1_000].starts_with("1001:1 500 "));
}
