import { join } from "node:path";

import { buildJob, crate, FAULTBOOK } from "../harness/crates.ts";
import { type Files, write } from "../harness/files.ts";
import { measure, measureOnce } from "../harness/measure.ts";
import { type Benchmark, count, timed } from "../harness/report.ts";
import { run } from "../harness/tools.ts";
import { syntheticApi } from "../inputs/api.ts";
import { catalog, codesOf } from "../inputs/catalog.ts";

const DEPENDENCIES = [
  'axum = "0.8"',
  'tokio = { version = "1", features = ["macros", "rt-multi-thread"] }',
  'utoipa = "6"',
];

function server(items: string, router: string): Files {
  const main = `${items}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    axum::serve(tokio::net::TcpListener::bind("127.0.0.1:0").await?, ${router}).await
}
`;
  return { "src/main.rs": main };
}

function plainServer(): Files {
  return server(
    "async fn answer() -> axum::Json<u32> { axum::Json(0) }",
    'axum::Router::new().route("/", axum::routing::post(answer))',
  );
}

function catalogServer(answer: number): Files {
  const items = `mod contract { faultbook::catalog!("catalog.yaml"); }
async fn answer() -> faultbook::ApiResult<u32, contract::operations::Operation0> { Ok(${answer}) }`;
  return server(items, "faultbook::route(answer).layer(faultbook::ApiLayer::new())");
}

function serverCatalog(errors: number): Files {
  const api = syntheticApi(errors);
  const [invalidRequest, unexpected] = codesOf({ errors: api.errors.filter((error) => error.context.length === 0) });
  return catalog(api, { sections: { boundary: { invalidRequest, unexpected } } });
}

export const serverBuild: Benchmark = {
  name: "server-build",
  method:
    "`cargo build` of a server with one route, on axum, tokio and utoipa. A clean build is one run, with every dependency.",
  *rows() {
    const clean = (cwd: string): number =>
      measureOnce(buildJob("server", cwd, join(cwd, "target"), () => run(["cargo", "fetch"], cwd))).seconds;
    yield timed(
      "Clean debug build of a server",
      "without Faultbook",
      clean(crate("server", DEPENDENCIES, plainServer())),
    );
    const cwd = crate("server", [...DEPENDENCIES, FAULTBOOK], { ...catalogServer(0), ...serverCatalog(300) });
    yield timed("Clean debug build of a server", "300 errors", clean(cwd));

    let edits = 0;
    const rebuild = buildJob("server", cwd, join(cwd, "target"), () => {
      write(cwd, catalogServer(++edits));
    });
    for (const errors of [300, 3000]) {
      write(cwd, serverCatalog(errors));
      run(rebuild.command, cwd);
      yield timed("Rebuild after editing a handler", `${count(errors)} errors`, ...measure(rebuild));
    }
  },
};
