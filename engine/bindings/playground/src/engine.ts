import type { Method, Params, Result } from "turnwright";
import type { Answer } from "./worker";

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** An engine on a thread of its own, started when first called. */
export class Engine {
  #worker: Worker | undefined;
  #waiting: { resolve(result: unknown): void; reject(error: Error): void }[] = [];

  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ method, params });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Loads a pack from memory for as long as `job` runs. */
  async withRules<T>(files: Record<string, string>, job: (loaded: Result<"load">) => Promise<T>): Promise<T> {
    const loaded = await this.call("load", { packs: [{ files }] });
    return this.holding(loaded.rules, () => job(loaded));
  }

  /** Releases a handle once `job` has ended, unless it went with the thread. */
  async holding<T>(handle: string, job: () => Promise<T>): Promise<T> {
    const worker = this.#worker;
    try {
      return await job();
    } finally {
      if (worker === this.#worker) await this.call("release", { handle });
    }
  }

  /** Ends the thread, and fails every call that is under way. */
  stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#waiting.splice(0)) call.reject(new Error(reason));
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onerror = (error) => this.stop(`The engine could not start: ${error.message}`);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (worker !== this.#worker) return;
      if ("result" in data) this.#waiting.shift()?.resolve(data.result);
      else if (data.crashed) this.stop(data.message);
      else this.#waiting.shift()?.reject(new Error(data.message));
    };
    return worker;
  }
}

/** Runs `job` when asked, never twice at once. Asking while it runs makes it run once more, and `outdated` true. */
export function latest(job: (outdated: () => boolean) => Promise<void>): () => Promise<void> {
  let [running, asked] = [false, false];
  return async () => {
    asked = true;
    if (running) return;
    running = true;
    try {
      while (asked) {
        asked = false;
        await job(() => asked);
      }
    } finally {
      running = false;
    }
  };
}
