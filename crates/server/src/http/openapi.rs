//! The OpenAPI document, which follows from the table of routes.

use axum::Json;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::access::Access;
use super::routes::{Input, Route, routes};
use super::shapes::Problem;

pub(super) async fn document() -> Json<Value> {
    let settings = SchemaSettings::draft2020_12()
        .with(|it| it.definitions_path = "/components/schemas".into());
    let (mut schemas, mut paths) = (settings.into_generator(), json!({}));
    for route in routes().iter().filter(|it| it.summary.is_some()) {
        paths[route.path][route.method.as_str().to_lowercase()] = operation(route, &mut schemas);
    }
    Json(json!({
        "openapi": "3.1.0",
        "info": {"title": "arena", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": schemas.take_definitions(true),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }))
}

fn operation(route: &Route, schemas: &mut SchemaGenerator) -> Value {
    let as_json = |schema| json!({"application/json": {"schema": schema}});
    let success = if matches!(route.input, Input::Upload) { "202" } else { "200" };
    let mut operation = json!({
        "summary": route.summary,
        "description": format!("For {}.", route.access.describe()),
        "security": match route.access {
            Access::Anyone => json!([]),
            Access::Spectator => json!([{}, {"token": []}]),
            _ => json!([{"token": []}]),
        },
        "responses": {
            success: {"description": "Done", "content": route.output.map_or(json!({"*/*": {}}), |it| as_json(it(schemas)))},
            "default": {"description": "Not done", "content": as_json(schemas.subschema_for::<Problem>())},
        },
    });
    if route.path.contains("{id}") {
        operation["parameters"] =
            json!([{"name": "id", "in": "path", "required": true, "schema": {"type": "string"}}]);
    }
    let file = json!({"type": "string", "contentMediaType": "application/octet-stream"});
    let content = match route.input {
        Input::NoneOrForm => return operation,
        Input::Json(shape) | Input::Source(shape) => as_json(shape(schemas)),
        Input::Upload => json!({"multipart/form-data": {"schema": {
            "type": "object",
            "required": ["bot"],
            "properties": {"bot": file, "source": file, "name": {"type": "string", "description": "For an entry on a hill"}},
        }}}),
    };
    operation["requestBody"] = json!({"required": true, "content": content});
    operation
}
