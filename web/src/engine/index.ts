export type * from "./contract.gen";
export { type Engine, EngineError, type EngineErrorKind, type EngineStatus, isSuperseded } from "./engine";
export { type EngineHost, type EngineOptions, startEngine } from "./host";
export { connectEngine } from "./port";
