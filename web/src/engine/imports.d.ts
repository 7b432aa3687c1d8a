// What the build in web/tools adds to TypeScript's own imports.

declare module "*.css";

/** The report for a scenario file, as `Engine.evaluate` gives it, computed by the core when the site is built. */
declare module "*?report" {
  const report: import("./contract.gen").Report;
  export default report;
}

/** Go's own glue, which defines the global class `Go`. */
declare module "go:wasm_exec";

/** The engine's files, relative to the top of the site. */
declare const ENGINE_ASSETS: import("./protocol").EngineAssets;
