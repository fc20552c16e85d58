import type { Problem } from "./outcome.ts";

/** One user's sign-in. The token is kept in memory only. */
export class Session {
  token: string | undefined;
  onEnd: ((reason: Problem) => void) | undefined;

  /** What each of this user's requests carries. */
  get headers(): { authorization: string | undefined } {
    return { authorization: this.token && `Bearer ${this.token}` };
  }

  end(reason: Problem): void {
    this.token = undefined;
    this.onEnd?.(reason);
  }
}
