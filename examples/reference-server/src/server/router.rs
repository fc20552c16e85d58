//! Every route, and the layers around them.

use std::path::Path;

use axum::{
    Router,
    http::header::CACHE_CONTROL,
    middleware::{from_fn, from_fn_with_state, map_response},
    response::Response,
    routing::{any_service, get, post},
};
use faultbook::{ApiLayer, ApiRouter};
use tower_http::services::ServeDir;
use utoipa::{OpenApi as _, openapi::OpenApi};
use utoipa_swagger_ui::SwaggerUi;

use super::{
    app::App,
    health,
    layers::{limit_body, log_request, run_to_the_end},
};
use crate::{
    charge, hub,
    jobs::review::{self, Queues},
    members,
    sandbox::{
        self,
        promotions::{Office, fail_as_told},
        purchases::Shop,
    },
    sign,
};

/// The routes whose callers read HTTP statuses, not the envelope.
#[derive(utoipa::OpenApi)]
#[openapi(paths(charge::webhook::receive, hub::inbox::receive, health::healthz, health::metrics))]
struct ProtocolRoutes;

/// The API's document, with or without the sandbox's routes.
pub fn openapi(with_sandbox: bool) -> OpenApi {
    let mut document = members::routes().into_parts().1;
    document.merge(charge::routes().into_parts().1);
    document.merge(sign::routes().into_parts().1);
    document.merge(hub::routes().into_parts().1);
    document.merge(review::routes().into_parts().1);
    document.merge(ProtocolRoutes::openapi());
    if with_sandbox {
        document.merge(sandbox::routes().into_parts().1);
        document.merge(sandbox::purchases::routes().into_parts().1);
        document.merge(sandbox::promotions::routes().into_parts().1);
    }
    document
}

pub(super) fn router(app: &App, static_dir: Option<&Path>) -> Router {
    let api_layer = ApiLayer::new();
    let all = app.workers.iter().map(|worker| worker.queue.clone()).collect();
    let queues = Queues { context: app.context.clone(), all };
    let mut router = service_routes(app)
        .merge(mount(review::routes(), queues.clone()))
        .route("/healthz", get(health::healthz).with_state(app.context.clone()))
        .route("/metrics", get(health::metrics).with_state((queues, api_layer.failure_counts())))
        .merge(SwaggerUi::new("/docs").url("/openapi.json", openapi(app.sandbox.is_some())));
    if let Some(folder) = static_dir {
        // Otherwise a browser may keep an old script after a rebuild.
        let revalidate = async |file: Response| ([(CACHE_CONTROL, "no-cache")], file);
        router = router
            .fallback_service(any_service(ServeDir::new(folder)).layer(map_response(revalidate)));
    }
    router
        .layer(from_fn(limit_body))
        .layer(from_fn(log_request))
        .layer(api_layer)
        .layer(from_fn_with_state(app.context.tasks.clone(), run_to_the_end))
}

fn service_routes(app: &App) -> Router {
    let mut routers = vec![mount(members::routes(), app.context.clone())];
    if app.sandbox.is_some() {
        routers.push(mount(sandbox::routes(), app.context.clone()));
    }
    if let Some(charges) = &app.charges {
        let webhook = post(charge::webhook::receive).with_state(charges.clone());
        routers
            .push(mount(charge::routes(), charges.clone()).route(charge::webhook::PATH, webhook));
        if let Some(providers) = app.sandbox.clone() {
            let shop = Shop { charges: charges.clone(), providers };
            routers.push(mount(sandbox::purchases::routes(), shop));
        }
    }
    if let Some(sign) = &app.sign {
        routers.push(mount(sign::routes(), sign.clone()));
    }
    if let Some(hub) = &app.hub {
        let mut webhook = post(hub::inbox::receive).with_state(hub.clone());
        if app.sandbox.is_some() {
            let office = Office::new(hub.clone());
            webhook = webhook.layer(from_fn_with_state(office.clone(), fail_as_told));
            routers.push(mount(sandbox::promotions::routes(), office));
        }
        routers.push(mount(hub::routes(), hub.clone()).route(hub::inbox::PATH, webhook));
    }
    routers.into_iter().fold(Router::new(), Router::merge)
}

fn mount<S: Clone + Send + Sync + 'static>(routes: ApiRouter<S>, state: S) -> Router {
    routes.into_parts().0.with_state(state)
}
