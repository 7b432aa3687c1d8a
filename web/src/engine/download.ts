declare function importScripts(url: string): void;

/** Defined by inflater.ts. */
declare function kubewhyInflate(compressed: Uint8Array): Uint8Array<ArrayBuffer>;

/** Fetches and compiles the engine. It is stored as Brotli, so that it is small whatever the server does. */
export async function download(
  url: string,
  inflater: string,
  onProgress: (loaded: number) => void,
): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  const compressed = response.body.pipeThrough(counter(onProgress));
  const native = nativeBrotli();
  if (native) {
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(compressed.pipeThrough(native), { headers }));
  }
  importScripts(inflater);
  return WebAssembly.compile(kubewhyInflate(new Uint8Array(await new Response(compressed).arrayBuffer())));
}

function counter(onProgress: (loaded: number) => void) {
  let loaded = 0;
  return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress(loaded);
      controller.enqueue(chunk);
    },
  });
}

function nativeBrotli(): DecompressionStream | undefined {
  try {
    return new DecompressionStream("brotli" as CompressionFormat);
  } catch {
    return undefined;
  }
}
