import { createClient, formatErrorMessage, isOrderOutOfStock } from "./generated/src/mobile-app/index.js";
import en from "./generated/src/mobile-app/locales/en.js";

/** Orders `quantity` or, if there are fewer, what is left. */
export async function order(baseUrl: string, token: string, quantity: number): Promise<void> {
  const api = createClient({
    baseUrl,
    headers: () => ({ authorization: `Bearer ${token}` }),
    handlers: { LOGIN_REQUIRED: () => console.log("Opening the sign-in screen.") },
  });
  const result = await api.placeOrder({ body: { quantity } });

  if (result.type === "success") {
    console.log(`Ordered ${quantity}.`);
  } else if (result.type === "transport") {
    console.log(en.fallback);
  } else if (result.type !== "handled") {
    console.log(formatErrorMessage(result.error, en));
    if (isOrderOutOfStock(result.error) && result.error.error_context.available > 0) {
      await order(baseUrl, token, result.error.error_context.available);
    }
  }
}
