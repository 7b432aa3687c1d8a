/** Moves the focus among a container's items on the given arrow keys, Home and End. It returns the item reached. */
export function moveFocus(
  event: KeyboardEvent,
  selector: string,
  back: string,
  forward: string,
): HTMLElement | undefined {
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const here = items.indexOf(event.target as HTMLElement);
  const places = { [back]: here - 1, [forward]: here + 1, Home: 0, End: -1 };
  const place = places[event.key];
  if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  event.preventDefault();
  const item = items.at(place % items.length);
  item?.focus();
  return item;
}
