// Starts workers.

import { type Remote, wrap } from "comlink";
import { inEachLanguage, language } from "./words";
import type { Services } from "./worker/main";

export type RemoteWorker = Remote<Services>;

/**
 * The compiled core and the worker's script. Both are kept in memory, so that an update of the site cannot mismatch
 * them.
 */
export class WorkerFactory {
  private readonly script: string;

  constructor(
    private readonly module: WebAssembly.Module,
    source: string,
  ) {
    this.script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }

  /** Starts a worker that lasts as long as the page. */
  async start(): Promise<RemoteWorker> {
    const remote = await this.load(new Worker(this.script));
    inEachLanguage(() => void remote.setLanguage(language));
    return remote;
  }

  /** Does one job in a worker of its own. */
  async run<T>(job: (remote: RemoteWorker) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const worker = new Worker(this.script);
    const aborted = new Promise<never>((_, reject) =>
      signal?.addEventListener("abort", () => reject(signal.reason as Error)),
    );
    try {
      return await Promise.race([this.load(worker).then(job), aborted]);
    } finally {
      worker.terminate();
    }
  }

  private async load(worker: Worker): Promise<RemoteWorker> {
    const remote = wrap<Services>(worker);
    await remote.load(this.module, language);
    return remote;
  }
}
