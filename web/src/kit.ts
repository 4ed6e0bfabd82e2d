// Starts workers.

import { type Remote, wrap } from "comlink";
import type { Services } from "./worker/main";

export type Helper = Remote<Services>;

/** The compiled core and the worker's script. Both are held, so that a new version cannot come between them. */
export class Kit {
  private readonly script: string;

  constructor(
    private readonly module: WebAssembly.Module,
    source: string,
  ) {
    this.script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }

  async start(worker: Worker = new Worker(this.script)): Promise<Helper> {
    const helper = wrap<Services>(worker);
    await helper.load(this.module);
    return helper;
  }

  /** Does one job in a worker of its own. */
  async run<T>(job: (helper: Helper) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const worker = new Worker(this.script);
    const aborted = new Promise<never>((_, reject) =>
      signal?.addEventListener("abort", () => reject(signal.reason as Error)),
    );
    try {
      return await Promise.race([this.start(worker).then(job), aborted]);
    } finally {
      worker.terminate();
    }
  }
}
