import type { EngineErrorKind } from "../engine";
import { useStore } from "../state/context";
import { Prose } from "../ui/Prose";

const headlines: Record<EngineErrorKind, string> = {
  refused: "This input is refused.",
  hung: "The engine took too long and was restarted.",
  crashed: "The engine crashed and was restarted.",
  unavailable: "The engine could not be loaded.",
  superseded: "",
};

/** The engine's download, and whatever keeps the answer from following the inputs. */
export function Status() {
  const store = useStore();
  const status = store.status.value;
  const failure = store.failure.value;
  if (status.state === "loading") {
    const what = status.build === "full" ? "Loading Terraform and kustomize" : "Loading the engine";
    return (
      <div class="loading" role="status">
        <progress aria-label={what} max={status.total} value={status.loaded} />
        <span>
          {what}…{!store.fresh.value && " The answer will follow your changes when it is here."}
        </span>
      </div>
    );
  }
  if (!failure) return null;
  return (
    <div class="callout error failure" role="alert">
      <p>
        <strong>{headlines[failure.kind]}</strong> <Prose text={failure.message} />
      </p>
      <p>Your input is intact.</p>
      {failure.kind !== "refused" && (
        <button type="button" class="button small" onClick={store.retry}>
          Try again
        </button>
      )}
    </div>
  );
}
