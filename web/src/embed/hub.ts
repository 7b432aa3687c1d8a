import { connectEngine, type Engine, type EngineHost, startEngine } from "../engine";

// The frames of one host page share an engine by reaching into each other, which the browser
// allows only within kubewhy's origin. The host takes no part, so it cannot stand in for the
// engine and read what is sent to it.
type Frame = Window & { kubewhyEngine?: EngineHost };

const own: Frame = window;

/** The engine that this frame shares with the other kubewhy frames on its page. */
export function sharedEngine(): Engine {
  const { port1, port2 } = new MessageChannel();
  attach(port2);
  return connectEngine(port1);
}

function attach(port: MessagePort) {
  const holder = siblings().find(holdsEngine) ?? holdEngine();
  holder.kubewhyEngine?.serve(port);
  // A host may take away the frame that holds the engine. One of the others then starts it again.
  if (holder !== own) holder.addEventListener("pagehide", (event) => event.persisted || attach(port));
}

function siblings(): Frame[] {
  return [own, ...Array.from({ length: parent.length }, (_, index) => parent[index] ?? own)];
}

function holdsEngine(frame: Frame): boolean {
  try {
    // Another copy of the site, in another folder, may be another version.
    return new URL(".", frame.location.href).href === new URL(".", location.href).href && "kubewhyEngine" in frame;
  } catch {
    return false; // It belongs to another origin.
  }
}

function holdEngine(): Frame {
  own.kubewhyEngine = startEngine({ lazy: true });
  addEventListener("pagehide", (event) => event.persisted || delete own.kubewhyEngine);
  return own;
}
