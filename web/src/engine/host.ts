import { type Channel, type Engine, EngineError, type EngineStatus, engineOver, StatusFeed } from "./engine";
import { servePort } from "./port";
import type { Job } from "./protocol";
import { Runner, type Task } from "./runner";

export interface EngineOptions {
  /** The top of the site. The default suits its own pages. */
  base?: string;
  /** Waits for the first call before fetching anything. That call then picks the build. */
  lazy?: boolean;
}

/** One engine, for any number of callers. */
export interface EngineHost {
  /** Adds a caller in this window. */
  connect(): Engine;
  /** Adds a caller at the other end of a port, who uses `connectEngine`. */
  serve(port: MessagePort): void;
}

export function startEngine({ base = document.baseURI, lazy = false }: EngineOptions = {}): EngineHost {
  const status = new StatusFeed();
  const lean = new Runner("lean", base, onLeanStatus);
  const full = new Runner("full", base, onFullStatus);
  let leanStatus = status.current;
  let isFullLoading = false;

  function onLeanStatus(now: EngineStatus): void {
    leanStatus = now;
    if (!isFullLoading) status.publish(now);
  }

  // The lean build keeps answering what it can until the full one is there, which then takes over.
  function onFullStatus(now: EngineStatus): void {
    isFullLoading = now.state === "loading";
    if (now.state === "ready") for (const task of lean.stop()) full.add(task);
    status.publish(now);
  }

  function dispatch(task: Task): void {
    if (full.isLoaded || needsFullBuild(task.job)) {
      full.add(task);
      return;
    }
    // That the full build failed to load no longer matters once a scenario does without it.
    if (task.job.method === "evaluate" && status.current.state === "failed") status.publish(leanStatus);
    lean.add(task);
  }

  if (!lazy) lean.start();
  return {
    connect: () => engineOver(newCaller(dispatch, status)),
    serve: (port) => servePort(port, newCaller(dispatch, status)),
  };
}

function newCaller(dispatch: (task: Task) => void, status: StatusFeed): Channel {
  const newest = new Map<string, Task>();
  const run: Channel["run"] = (job, lane) =>
    new Promise((resolve, reject) => {
      const task = { job, superseded: false, resolve, reject };
      if (lane !== undefined) {
        supersede(newest.get(lane));
        newest.set(lane, task);
      }
      dispatch(task);
    });
  return { run, watch: status.watch };
}

function supersede(task: Task | undefined): void {
  if (!task) return;
  task.superseded = true;
  task.reject(new EngineError("superseded", "A newer request took this one's place."));
}

function needsFullBuild({ method, scenario }: Job): boolean {
  if (method === "detect" || !Array.isArray(scenario?.files)) return false;
  return scenario.files.some((file) => file?.role === "terraform" || file?.role === "kustomization");
}
