//! One YAML catalog of API errors in; Rust, TypeScript and OpenAPI contracts out.
