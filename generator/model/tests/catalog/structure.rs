//! What a clean catalog's sections come to.

use std::path::Path;

use faultbook_model::{Catalog, ClientView, ErrorId};

use crate::fixture::shop;

fn codes<'a>(catalog: &'a Catalog, ids: &[ErrorId]) -> Vec<&'a str> {
    ids.iter().map(|&id| catalog[id].code.as_str()).collect()
}

#[test]
fn an_operation_has_the_errors_of_its_sets_and_of_the_boundary() {
    let catalog = shop()
        .with("include: [parts/first.yaml]\nboundary: { invalidRequest: AUTH_BROKEN, unexpected: AUTH_BROKEN }")
        .file("parts/first.yaml", "include: [second.yaml]\nerrorSets: { ordering: [signedIn, ORDER_TOO_LARGE] }")
        .file("parts/second.yaml", "errors:\n  AUTH_BROKEN: { source: AUTH, surfaces: [SHARED_API], action: RETRY, messageKey: auth.expired }")
        .edit("errors: [signedIn, ORDER_TOO_LARGE]", "errors: [ordering, AUTH_EXPIRED]")
        .clean();
    assert_eq!(codes(&catalog, &catalog.sets[0].errors), ["AUTH_EXPIRED", "ORDER_TOO_LARGE"]);
    assert_eq!(
        codes(&catalog, &catalog.operations[0].errors),
        ["AUTH_BROKEN", "AUTH_EXPIRED", "ORDER_TOO_LARGE"]
    );
}

#[test]
fn a_shared_surface_reaches_every_client_and_an_empty_list_none() {
    let catalog = shop()
        .with("surfaces:\n  MOBILE_APP:\n  KIOSK: { fallbackMessageKey: auth.expired }\n  SHARED_API: Everyone.")
        .clean();
    assert_eq!(catalog.errors[0].surfaces.clients, ["KIOSK", "MOBILE_APP"]);
    assert_eq!(catalog.errors[1].surfaces.clients, ["MOBILE_APP"]);
    let kiosk = ClientView::of(&catalog, "KIOSK");
    assert_eq!((kiosk.errors.len(), kiosk.operations.len()), (1, 0));
    assert_eq!(kiosk.fallback(&catalog.locales[0]), "Please sign in again.");
    assert!(ClientView::of_servers(&catalog).errors.is_empty());
    assert_eq!(catalog.surfaces[0].fallback_message_key, "auth.expired");
}

#[test]
fn paths_for_the_command_line_are_resolved_but_not_opened() {
    let fixture = shop().with("targets: { openapi: { out: ./a/../api.json, base: absent.yaml } }\nverify: { server: [absent] }");
    let target = fixture.clean().settings.targets.remove(0);
    assert_eq!(target.out.value, Path::new("api.json"));
    assert_eq!(fixture.load().report.sources.paths().count(), 3);
}

#[test]
fn an_unreadable_include_does_not_make_its_codes_unknown() {
    let fixture = shop()
        .with("include: [absent.yaml]")
        .edit("[AUTH_EXPIRED]", "[AUTH_EXPIRED, AUTH_ELSEWHERE]");
    assert_eq!(fixture.rules(), ["file-unreadable"]);
}

#[test]
fn a_boundary_code_has_no_context() {
    let fixture =
        shop().with("boundary: { invalidRequest: ORDER_TOO_LARGE, unexpected: AUTH_EXPIRED }");
    fixture.breaks("boundary-context", "boundary-context");
}
