// Requests to the server. Addresses are relative, and so carry the token.
import type { Problem } from "./messages";

export interface Start {
  folder: string;
  model: string;
  models: string[];
  examples: { name: string; summary: string; path: string; text: string }[];
}

export class ModelProblems extends Error {
  constructor(readonly problems: Problem[]) {
    const errors = problems.filter(({ warning }) => !warning);
    super(errors.map(({ message, hint }) => (hint ? `${message}: ${hint}` : message)).join("\n"));
  }
}

async function request(address: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init).catch((error) => {
    throw init?.signal?.aborted ? error : new Error("The studio's server does not answer. Is it still running?");
  });
  if (response.ok || response.status === 409) return response;
  throw new Error((await response.text()).replace(/^error: /, ""));
}

const fileAddress = (path: string, known: string, example?: string) =>
  `api/file?${new URLSearchParams({ path, known, ...(example ? { example } : {}) })}`;

export const getStart = async (): Promise<Start> => (await request("api/start")).json();

/** The version is empty if there is no such file, and the bytes are if it is still the `known` one. */
export async function getFile(path: string, known = "", example?: string) {
  const response = await request(fileAddress(path, known, example));
  return { version: response.headers.get("Sluice-Version") ?? "", bytes: await response.arrayBuffer() };
}

/** Gives the new version, or null if the file on disk is not the `known` one. */
export async function putFile(path: string, text: string, known: string, example?: string) {
  const response = await request(fileAddress(path, known, example), { method: "PUT", body: text });
  return response.ok ? response.text() : null;
}

/** An engine process, which starts with the first request. Requests are answered in order. */
export class Engine {
  private name = crypto.randomUUID();
  private used = false;
  private abort = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();

  constructor() {
    addEventListener("pagehide", () => this.end());
  }

  async ask<Head>(message: object): Promise<Head> {
    return (await this.askWithNumbers<Head>(message)).head;
  }

  askWithNumbers<Head>(message: object): Promise<{ head: Head; numbers: Float32Array }> {
    const address = `api/engine/${this.name}`;
    const init = { method: "POST", body: JSON.stringify(message), signal: this.abort.signal };
    this.used = true;
    const reply = this.queue.then(async () => {
      const bytes = await (await request(address, init)).arrayBuffer();
      const length = new Uint32Array(bytes, 0, 1)[0];
      const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
      if (head.error) throw new Error(head.error);
      if (head.problems && !head.model) throw new ModelProblems(head.problems);
      return { head, numbers: new Float32Array(bytes, 4 + length) };
    });
    this.queue = reply.catch(() => {});
    return reply;
  }

  /** Waits for the answers to all requests so far. */
  idle() {
    return this.queue;
  }

  /** Kills the process, whatever it is doing. Open requests fail as cancelled, and the next starts a new one. */
  end() {
    if (!this.used) return;
    this.abort.abort();
    navigator.sendBeacon(`api/end/${this.name}`);
    this.name = crypto.randomUUID();
    this.used = false;
    this.abort = new AbortController();
  }
}

export const isCancelled = (error: unknown) => error instanceof DOMException && error.name === "AbortError";
