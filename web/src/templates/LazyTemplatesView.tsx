import { useLazy } from "../ui/lazy";

/** The page opens on the Kubeconfig view, so this one stays out of the first download. */
export function LazyTemplatesView() {
  const loaded = useLazy(() => import("./TemplatesView"));
  return loaded ? <loaded.TemplatesView /> : null;
}
