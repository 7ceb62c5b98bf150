// The routes of the API that the editor uses.

const POLL_MS = 400;

export interface Wish {
  source: string;
  opponent: string | null;
  position: number;
}

export interface Seat {
  rank: number;
  score: number;
  missed_ticks: number;
  rejected_actions: number;
  fault: { tick: number; message: string } | null;
}

export type Tried =
  | { status: "played"; seat: number; game: { seats: Seat[]; reason?: string } }
  | { status: "refused" | "stopped"; reason: string };

export interface Submission {
  id: number;
  version: number;
  status: "pending" | "accepted" | "refused" | "suspended";
  reason: string | null;
  notes: string[];
}

export class SignedOut extends Error {}

export class Server {
  constructor(private readonly csrf: string) {}

  play(wish: Wish): Promise<Tried> {
    const headers = { "x-csrf-token": this.csrf };
    return ask("me/try", { method: "POST", headers, body: JSON.stringify(wish) });
  }

  /** Uploads with the same `once` make one version between them. */
  upload(bot: File, name: string, once: string): Promise<Submission> {
    const body = new FormData();
    for (const [part, value] of Object.entries({ csrf: this.csrf, once, name, bot })) {
      body.set(part, value);
    }
    return ask("submissions", { method: "POST", body });
  }

  async verdict(submission: Submission): Promise<Submission> {
    let latest = submission;
    while (latest.status === "pending") {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      latest = await ask(`submissions/${latest.id}`, {});
    }
    return latest;
  }
}

async function ask<Answer>(path: string, options: RequestInit): Promise<Answer> {
  const response = await fetch(`/api/v1/${path}`, options).catch(() => null);
  if (response?.status === 401) throw new SignedOut();
  // A proxy's own error is not JSON.
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Error("the server cannot be reached just now; try again in a moment");
  if (!response?.ok) throw new Error(answer.error);
  return answer;
}
