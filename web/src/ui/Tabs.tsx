import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { moveFocus } from "./keys";

interface Props<Id extends string> {
  label: string;
  tabs: { id: Id; label: ComponentChildren }[];
  selected: Id;
  onSelect(id: Id): void;
  /** Controls at the end of the row of tabs. */
  aside?: ComponentChildren;
  /** The selected tab's panel. */
  children?: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect, aside, children }: Props<Id>) {
  const prefix = useId();
  return (
    <div class="tabs">
      <div class="tabs-bar">
        <div
          role="tablist"
          aria-label={label}
          onKeyDown={(event) => moveFocus(event, "[role=tab]", "ArrowLeft", "ArrowRight")?.click()}
        >
          {tabs.map((tab) => (
            <button
              key={tab.id}
              type="button"
              role="tab"
              id={`${prefix}-${tab.id}`}
              aria-selected={tab.id === selected}
              aria-controls={children ? prefix : undefined}
              tabIndex={tab.id === selected ? 0 : -1}
              onClick={() => onSelect(tab.id)}
            >
              {tab.label}
            </button>
          ))}
        </div>
        {aside}
      </div>
      {children && (
        <div role="tabpanel" id={prefix} aria-labelledby={`${prefix}-${selected}`}>
          {children}
        </div>
      )}
    </div>
  );
}
