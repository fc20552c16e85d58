// Hand-written code for the source rules to read.
import type { Files } from "../harness/files.ts";
import { type Api, type ApiError, cyclic, pascalCase, range } from "./api.ts";

const FUNCTIONS_PER_FILE = 8;

function component(index: number): string {
  return `export function Panel${index}({ items, onSelect }: Props<Item>) {
  const [query, setQuery] = useState("");
  const shown = items.filter((item) => item.status !== "archived" && item.title.includes(query));
  async function save(item: Item): Promise<void> {
    const result = await api.post(\`/items/\${item.id}\`, { title: item.title, rank: ${index} });
    if (result.type === "failure" && result.error.error_action === "RETRY") toast(formatErrorMessage(result.error, en));
  }
  return (
    <List className="panel" onSearch={setQuery}>
      {shown.map((item) => <Row key={item.id} onClick={() => onSelect(item)} onSave={save}>{item.title}</Row>)}
    </List>
  );
}
`;
}

function handler({ code, context }: ApiError, index: number): string {
  return `/// Saves an item, unless its owner has too many.
pub async fn save_${index}(State(app): State<App>, Json(item): Json<Item>) -> ApiResult<Saved, Any> {
    let owned = app.db.count("SELECT count(*) FROM items WHERE owner = ?", &item.owner).await.or_unexpected()?;
    if owned >= app.limits.items && !matches!(item.kind, Kind::Draft | Kind::Pinned) {
        tracing::info!(owner = %item.owner, "refused");
        return Err(errors::${pascalCase(code)} { ${context.map((key) => `${key}: owned.into()`).join(", ")} }.into());
    }
    let tags: Vec<_> = item.tags.iter().map(|tag| tag.trim().to_lowercase()).collect();
    Ok(Saved { id: app.db.insert(&item, &tags).await.or_unexpected()?, owned })
}
`;
}

/** Four TSX files under `app/` to each Rust file under `server/`. The last of each kind spells a code as a string. */
export function sourceTree(api: Api, size: number): Files {
  const leak = JSON.stringify(cyclic(api.errors, 0).code);
  const files = (length: number, path: string, item: (index: number) => string, fault: string): [string, string][] =>
    range(length).map((file) => [
      path.replace("*", `feature${file % 100}/part${file}`),
      range(FUNCTIONS_PER_FILE)
        .map((index) => item(file * FUNCTIONS_PER_FILE + index))
        .join("\n") + (file === length - 1 ? fault : ""),
    ]);
  return Object.fromEntries([
    ...files(0.8 * size, "app/*.tsx", component, `const leak = ${leak};\n`),
    ...files(
      0.2 * size,
      "server/*.rs",
      (index) => handler(cyclic(api.errors, index), index),
      `const LEAK: &str = ${leak};\n`,
    ),
  ]);
}
