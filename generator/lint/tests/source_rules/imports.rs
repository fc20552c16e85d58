use crate::project::{Project, assert_each};

const TARGET: &str = "targets: { typescript: { out: gen, package: '@shop/contracts' } }";

fn mobile() -> String {
    format!("{TARGET}\nverify: {{ clients: {{ MOBILE_APP: [app] }} }}")
}

#[test]
fn another_clients_entry_point_is_found_however_it_is_imported() {
    let cases = r#"
        import { a } from "@shop/contracts/admin-web";
        import type { A } from "@shop/contracts/admin-web";
        import "@shop/contracts/admin-web/locales/en";
        import a = require("@shop/contracts/admin-web");
        export * from "@shop/contracts/admin-web";
        export { a } from "@shop/contracts/dist/esm/admin-web/index.js";
        const a = require("../gen/src/admin-web");
        const a = await import(`@shop/contracts/admin-web/locales/${tag}`);
        const a = await import("@shop/contracts/admin-web/locales/" + tag);
        const a = await import(isAdmin ? "../gen/src/admin-web" : "../gen/src/mobile-app");
        const name = "@shop/contracts/admin-web"; load(name);
        import.meta.glob("../gen/src/admin-web/locales/*.ts");
        import { a } from "../gen/src/generated/admin-web/errorContract.js";
        import { a } from "../node_modules/@shop/contracts/dist/cjs/admin-web";
        import { a } from "@/gen/admin-web";
        import en from '#contracts/admin-web/locales/en';"#;
    assert_each(&mobile(), "ts", &["surface-import"], cases);
}

#[test]
fn its_own_entry_point_and_other_modules_are_left_alone() {
    let cases = r#"
        import { a } from "@shop/contracts/mobile-app";
        import { matchLocale } from "@shop/contracts";
        import { a } from "./admin-web";
        import { a } from "@/admin-web/Button";
        navigate("/admin-web");
        import "@shop/contracts/admin-web"; // faultbook-allow surface-import: staff builds only"#;
    assert_each(&mobile(), "ts", &[], cases);
    let files = [
        ("package.json", r#"{ "dependencies": { "widgets": "1" } }"#),
        ("app/a.ts", "import 'widgets/admin-web';"),
    ];
    assert_eq!(Project::new(&mobile(), &files).findings(), [""; 0]);
}

#[test]
fn a_file_belongs_to_the_clients_of_its_innermost_folder() {
    let verify = "verify:
  clients: { MOBILE_APP: [app, app/shared], ADMIN_WEB: [app/admin, app/shared] }
  facades: [app/api.ts, app/admin/api.ts]";
    let both = "import '@shop/contracts/admin-web';\nimport '@shop/contracts/mobile-app';";
    let files = ["app/admin/a.ts", "app/admin/api.ts", "app/api.ts", "app/shared/a.ts"];
    let project = Project::new(&format!("{TARGET}\n{verify}"), &files.map(|name| (name, both)));
    let places = ["app/admin/a.ts:2:8", "app/admin/api.ts:2:8", "app/api.ts:1:8"];
    assert_eq!(project.findings(), places.map(|place| format!("{place} surface-import")));
}
