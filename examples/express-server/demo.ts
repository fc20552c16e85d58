import { once } from "node:events";
import type { AddressInfo } from "node:net";

import { order } from "./client/shop.js";
import { app } from "./server/app.js";

const server = app.listen(0, "127.0.0.1");
await once(server, "listening");
const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

await order(baseUrl, "demo", 5);
await order(baseUrl, "stale", 1);
server.close();
