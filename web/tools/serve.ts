// Serves build/site on loopback: at PORT if that is set, else at 8480 or, if that is taken, at any free port.
import { site } from "./paths";
import { serve } from "./server";

const chosen = process.env.PORT;
try {
  const { url } = chosen
    ? await serve(site, { port: Number(chosen) })
    : await serve(site, { port: 8480 }).catch(() => serve(site));
  console.log(`kubewhy is at ${url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve at PORT=${chosen}: ${(error as Error).message}`);
  process.exit(1);
}
