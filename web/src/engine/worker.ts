import { download } from "./download";
import { startGo } from "./go";
import type { Call, FromWorker, ToWorker } from "./protocol";

let call: (call: Call) => Uint8Array;

function post(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

async function handle(message: ToWorker): Promise<void> {
  if (message.type === "call") {
    const reply = call(message);
    post({ type: "reply", reply }, [reply.buffer]);
    return;
  }
  const module =
    message.type === "restart"
      ? message.module
      : await download(message.url, message.decoder, (loaded) => post({ type: "progress", loaded }));
  call = await startGo(module);
  post({ type: "ready", module });
}

self.onmessage = (event: MessageEvent<ToWorker>) =>
  handle(event.data).catch((error) => post({ type: "failed", message: error instanceof Error ? error.message : "" }));
