import type { AriaAttributes, ComponentChildren } from "preact";

interface Props extends AriaAttributes {
  kind: string;
  title: string;
  onPress: () => void;
  onFocus?: () => void;
  children: ComponentChildren;
}

/** A part of a line that can be pressed. The enclosing Scroller moves the focus among these. */
export function Mark({ kind, onPress, children, ...rest }: Props) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPress();
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a button element cannot wrap from line to line
    <span role="button" tabIndex={-1} class={`listing-mark ${kind}`} onClick={onPress} onKeyDown={onKeyDown} {...rest}>
      {children}
    </span>
  );
}
