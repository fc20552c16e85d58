import { type Api, type ApiError, bySource, message, pascalCase } from "./api.ts";

const PRELUDE = `use serde::Serialize;
use thiserror::Error;
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum ContextValue {
    Text(String),
    Number(f64),
}

impl std::fmt::Display for ContextValue {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}
`;

function variant(error: ApiError): string {
  const fields = error.context.map((key) => `${key}: ContextValue`).join(", ");
  return `    #[error("${message(error, "en")}")]\n    ${pascalCase(error.code)}${fields && ` { ${fields} }`},\n`;
}

function enumeration([source, errors]: [string, ApiError[]]): string {
  const name = `${pascalCase(source)}Error`;
  return `#[derive(Debug, Error, Serialize, ToSchema)]
#[serde(tag = "error_code", content = "error_context", rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ${name} {
${errors.map(variant).join("")}}

impl ${name} {
    pub const SOURCE: &str = "${source}";

    pub fn action(&self) -> &'static str {
        match self {
${errors.map(({ code, action }) => `            Self::${pascalCase(code)} { .. } => "${action}",\n`).join("")}        }
    }
}
`;
}

/** An enum for each source. One for each operation would match our checks, and have twice the variants. */
export function rustEnums(api: Api): string {
  return [PRELUDE, ...bySource(api).map(enumeration)].join("\n");
}
