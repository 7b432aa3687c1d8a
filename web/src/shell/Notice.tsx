import { useEffect, useRef } from "preact/hooks";
import { useStore } from "../state/context";
import { IconButton } from "../ui/Icon";

const SECONDS = 10;

/** Says what just happened, and offers the way back. A failure stays until it is dismissed. */
export function Notice() {
  const store = useStore();
  const ref = useRef<HTMLDivElement>(null);
  const notice = store.notice.value;
  useEffect(() => {
    if (!notice || notice.failure) return;
    const timer = setInterval(() => ref.current?.matches(":hover, :focus-within") || store.dismiss(), SECONDS * 1000);
    return () => clearInterval(timer);
  }, [store, notice]);
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div ref={ref} class={notice.failure ? "notice error" : "notice"} role={notice.failure ? "alert" : undefined}>
          <span>{notice.text}</span>
          {notice.actions?.map(({ label, run }) => (
            <button key={label} type="button" class="button small" onClick={run}>
              {label}
            </button>
          ))}
          <IconButton icon="close" label="Dismiss" onClick={store.dismiss} />
        </div>
      )}
    </div>
  );
}
