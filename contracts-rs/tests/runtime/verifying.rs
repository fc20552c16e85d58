//! The served document passes `verify.openapi`, on wires other than the envelope too.

use std::{fs, path::Path};

use faultbook::{ApiResult, ApiRouter, Raw, Reply};
use faultbook_model::{Colors, Loaded};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

/// Its keys are those that the wires have for a failure's code.
#[derive(Serialize, ToSchema)]
struct Coupon {
    code: Kind,
    error: Kind,
}

#[derive(Serialize, ToSchema)]
enum Kind {
    Save10,
}

/// The findings about `document`, as the API of the catalog at `path`.
fn findings(path: &str, document: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let files = |file: &Path| match file {
        _ if file == path => Ok(fs::read_to_string(file)? + "verify: { openapi: [served.json] }"),
        _ if file.ends_with("served.json") => Ok(document.to_owned()),
        _ => fs::read_to_string(file),
    };
    let Loaded { catalog, mut report } = faultbook_model::load(&path, &files).unwrap();
    faultbook_openapi::verify(&catalog.unwrap(), &files, &mut report);
    report.findings().into_iter().map(|finding| report.render(finding, Colors::Off)).collect()
}

macro_rules! served {
    ($($name:ident: $path:literal, $post:ident, $download:ident, $code:literal;)*) => {$(
        mod $name {
            use super::*;

            mod contract {
                faultbook::catalog!($path);
            }

            async fn post() -> ApiResult<Reply<Coupon, 201>, contract::operations::$post> {
                Ok(Reply::new(Coupon { code: Kind::Save10, error: Kind::Save10 }))
            }

            async fn download() -> ApiResult<Raw, contract::operations::$download> {
                Ok(Raw::new("PNG"))
            }

            #[test]
            fn the_served_document_verifies_until_a_code_is_changed() {
                let (_, document) = ApiRouter::<()>::new().route(post).route(download).into_parts();
                let document = format!("{:#}", json!(document));
                assert_eq!(findings($path, &document).join("\n"), "");
                let changed = findings($path, &document.replace($code, "UNHEARD_OF")).join("\n");
                assert!(changed.contains("no code `UNHEARD_OF`"), "{changed}");
            }
        }
    )*};
}

served! {
    problem: "examples/shop/catalog.yaml", AddPhoto, GetPhoto, "PHOTO_NOT_FOUND";
    spread: "tests/fixtures/wires/spread.yaml", PlaceOrder, GetReceipt, "ORDER_SOLD_OUT";
    nested: "tests/fixtures/wires/nested.yaml", PlaceOrder, GetReceipt, "ORDER_SOLD_OUT";
}
