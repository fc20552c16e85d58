import type { Problem } from "./outcome.ts";

/** One user's sign-in. The token is kept in memory only. */
export class Session {
  token: string | undefined;
  onEnd: ((reason: Problem) => void) | undefined;

  end(reason: Problem): void {
    this.token = undefined;
    this.onEnd?.(reason);
  }
}
