import express, { type Express, type RequestHandler } from "express";

import { apiLayer, ERROR_CATALOG, errorBoundary, fail, ok, route } from "./generated/errors.js";

const orders = new Map<string, { id: string; quantity: number }>();
let stock = 2;

const signedIn: RequestHandler = (req, _res, next) => {
  if (req.headers.authorization !== "Bearer demo") throw fail(ERROR_CATALOG.AUTH_TOKEN_INVALID);
  next();
};

export const app: Express = express();
app.use(apiLayer(), express.json());

route(app, "placeOrder", [signedIn], (req) => {
  const quantity: unknown = req.body?.quantity;
  if (typeof quantity !== "number" || !Number.isInteger(quantity) || quantity < 1) {
    return fail(ERROR_CATALOG.SERVER_REQUEST_INVALID);
  }
  if (quantity > stock) {
    // The client gets `available`. Only the log gets the warehouse.
    return fail(ERROR_CATALOG.ORDER_OUT_OF_STOCK, { available: stock }).withPrivate({ warehouse: "north" });
  }
  stock -= quantity;
  const order = { id: String(orders.size + 1), quantity };
  orders.set(order.id, order);
  return ok(order, { status: 201, headers: { location: `/orders/${order.id}` } });
});

route(app, "getOrder", [signedIn], (req) => {
  const order = orders.get(req.params.orderId);
  return order ? ok(order) : fail(ERROR_CATALOG.ORDER_NOT_FOUND);
});

app.use(errorBoundary());
