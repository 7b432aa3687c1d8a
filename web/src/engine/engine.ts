import type {
  File,
  Fix,
  MergeOptions,
  MergeResult,
  Report,
  Scenario,
  Shared,
  ShareOptions,
  SubstituteOptions,
  Substitution,
} from "./contract.gen";
import type { Build, Job } from "./protocol";

/**
 * One caller's access to the core. Each call rejects with an `EngineError`.
 *
 * Of a caller's calls in one lane the newest wins: the others reject at once as superseded.
 * A call without a lane always runs.
 */
export interface Engine {
  /**
   * The report as a view shows it, in a lane of its own. Secrets are masked unless revealed, and fixes carry no
   * file text. Only `scenario.view.template` (else the first) has outputs and spans, and only for GNU envsubst
   * and `scenario.view.engine` (else a8m).
   */
  evaluate(scenario: Scenario, options?: { reveal?: boolean }): Promise<Report>;
  /** The whole report, with every engine's output. */
  report(scenario: Scenario, options?: { reveal?: boolean }): Promise<Report>;
  /** The whole, unmasked fix of the finding at this index in the scenario's report. */
  fix(scenario: Scenario, finding: number): Promise<Fix>;
  merge(scenario: Scenario, options: MergeOptions, lane?: string): Promise<MergeResult>;
  substitute(scenario: Scenario, options: SubstituteOptions, lane?: string): Promise<Substitution>;
  share(scenario: Scenario, options: ShareOptions, lane?: string): Promise<Shared>;
  /** Reads a link, a fragment or a scenario's JSON. */
  open(text: string): Promise<Scenario>;
  /** Fills in a file's role, and its path if that is empty. */
  detect(file: Partial<File>): Promise<File>;
  /** Tells the listener the status now and at each change. The result stops that. */
  watch(listener: (status: EngineStatus) => void): () => void;
}

/** How the download stands. After a failure, the next call tries again. */
export type EngineStatus =
  | { state: "idle" }
  | { state: "loading"; build: Build; loaded: number; total: number }
  | { state: "ready"; build: Build }
  | { state: "failed"; build: Build; message: string };

/** `refused` is the core's own error for unusable input. After `hung` and `crashed` the worker starts afresh. */
export type EngineErrorKind = "superseded" | "refused" | "hung" | "crashed" | "unavailable";

/** Its message is a sentence that can be shown as it is. */
export class EngineError extends Error {
  override readonly name = "EngineError";

  constructor(
    readonly kind: EngineErrorKind,
    message: string,
  ) {
    super(message);
  }
}

export function isSuperseded(error: unknown): boolean {
  return error instanceof EngineError && error.kind === "superseded";
}

/** What an `Engine` runs on: the worker itself, or a port that leads to it. */
export interface Channel {
  run(job: Job, lane?: string): Promise<unknown>;
  watch: Engine["watch"];
}

export function engineOver(channel: Channel): Engine {
  const run = <Result>(job: Job, lane?: string) => channel.run(job, lane) as Promise<Result>;
  const holding = (file: Partial<File>) => ({ version: 1, files: [file as File] });
  return {
    evaluate: (scenario, options) => run({ method: "evaluate", scenario, options }, "evaluate"),
    report: (scenario, options) => run({ method: "report", scenario, options }),
    fix: (scenario, finding) => run({ method: "fix", scenario, options: { finding } }),
    merge: (scenario, options, lane) => run({ method: "merge", scenario, options }, lane),
    substitute: (scenario, options, lane) => run({ method: "substitute", scenario, options }, lane),
    share: (scenario, options, lane) => run({ method: "share", scenario, options }, lane),
    open: (text) => run({ method: "open", scenario: holding({ text }) }),
    detect: (file) => run({ method: "detect", scenario: holding(file) }),
    watch: channel.watch,
  };
}

/** A status with its listeners. */
export class StatusFeed {
  private readonly listeners = new Set<(status: EngineStatus) => void>();
  current: EngineStatus = { state: "idle" };

  readonly watch: Engine["watch"] = (listener) => {
    this.listeners.add(listener);
    listener(this.current);
    return () => void this.listeners.delete(listener);
  };

  publish(status: EngineStatus): void {
    this.current = status;
    for (const listener of this.listeners) listener(status);
  }
}
