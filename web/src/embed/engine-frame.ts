// engine.html: the hidden frame that holds a host page's one engine, and answers `kubewhy.evaluate`.
import type { Report, Scenario } from "../engine";
import { sharedEngine } from "./hub";
import { type Answer, type Evaluation, listen, tellHost } from "./messages";

const engine = sharedEngine();

// Any site may ask. It gets back the report on its own scenario, and nothing else.
listen<Evaluation>(
  () => parent,
  "any",
  async ({ kubewhy, scenario }, { ports: [port] }) => {
    if (kubewhy !== "evaluate") return;
    const answer: Answer<Report> = await engine.report(scenario as Scenario, { reveal: true }).then(
      (report) => ({ report }),
      (error: Error) => ({ error: error.message }),
    );
    port?.postMessage(answer);
  },
);

tellHost({ kubewhy: "listening" });
