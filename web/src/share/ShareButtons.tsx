import { useState } from "preact/hooks";
import { useLazy } from "../ui/lazy";

/** Share and Embed, whose dialogs are fetched on first use. */
export function ShareButtons() {
  const [open, setOpen] = useState<"share" | "embed">();
  const share = useLazy(() => import("./ShareDialog"), open === "share");
  const embed = useLazy(() => import("./EmbedDialog"), open === "embed");
  const close = () => setOpen(undefined);
  return (
    <>
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setOpen("share")}>
        Share
      </button>
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setOpen("embed")}>
        Embed
      </button>
      {open === "share" && share && <share.ShareDialog onClose={close} />}
      {open === "embed" && embed && <embed.EmbedDialog onClose={close} />}
    </>
  );
}
