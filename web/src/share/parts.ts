import type { Candidate, Shared } from "../engine";
import { offsetReader, type Stretch } from "../listing/stretches";

export interface CandidateMark extends Stretch {
  candidate: Candidate;
}

/** A text that will leave, with the values in it that can be hidden or kept. */
export interface MarkedText {
  text: string;
  marks: CandidateMark[];
}

/** A file, or one group of the scenario's settings. */
export interface Part {
  title: MarkedText;
  note?: string;
  body: MarkedText;
  numbered: boolean;
}

/** All that a shared scenario holds, in the order in which it is shown. */
export function partsOf({ scenario, candidates = [], decoded = {} }: Shared): Part[] {
  const byText = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const key = keyOf(candidate);
    const list = byText.get(key) ?? [];
    byText.set(key, list);
    list.push(candidate);
  }
  const marked = (key: string, text: string, lossy = false): MarkedText => {
    const at = offsetReader(text, lossy);
    const marks = byText.get(key)?.map((candidate) => ({
      from: at(candidate.range.start),
      to: at(candidate.range.end),
      candidate,
    }));
    return { text, marks: marks ?? [] };
  };
  const settings = (title: string, entries: [name: string, key: string, value: string | null | undefined][]): Part => ({
    title: plain(title),
    body: joined(
      entries.flatMap(([name, key, value]) =>
        typeof value === "string" ? [plain(`${name}=`), marked(key, value), plain("\n")] : [plain(`unset ${name}\n`)],
      ),
    ),
    numbered: false,
  });

  const { version: _, files, env = {}, flags = {}, ...others } = scenario;
  return [
    ...(files ?? []).map((file) => ({
      title: marked(`path ${file.path}`, file.path),
      note: file.disabled ? `${file.role}, switched off` : file.role,
      body: file.base64
        ? marked(`file ${file.path}`, decoded[file.path] ?? file.base64, true)
        : marked(`file ${file.path}`, file.text ?? ""),
      numbered: true,
    })),
    ...[
      settings(
        "Environment",
        Object.entries(env).map(([name, value]) => [name, `env ${name}`, value]),
      ),
      settings(
        "Flags",
        Object.entries(flags).map(([name, value]) => [`--${name}`, `flag ${name}`, value]),
      ),
      settings(
        "Settings",
        fieldsOf(others).map(([name, value]) => [name, `field ${name}`, value]),
      ),
    ].filter(({ body }) => body.text !== ""),
  ];
}

function keyOf({ field, origin }: Candidate): string {
  if (field) return field === "path" ? `path ${origin.path}` : `field ${field}`;
  if (origin.path) return `file ${origin.path}`;
  return origin.env ? `env ${origin.env}` : `flag ${origin.flag}`;
}

// Whatever else a scenario holds is listed, so that a field added later cannot leave unseen.
function fieldsOf(value: object, prefix = ""): [string, string][] {
  return Object.entries(value).flatMap(([name, field]): [string, string][] =>
    field && typeof field === "object" ? fieldsOf(field, `${prefix}${name}.`) : [[prefix + name, String(field)]],
  );
}

function plain(text: string): MarkedText {
  return { text, marks: [] };
}

function joined(texts: MarkedText[]): MarkedText {
  const whole = plain("");
  for (const { text, marks } of texts) {
    const shift = whole.text.length;
    for (const mark of marks) whole.marks.push({ ...mark, from: mark.from + shift, to: mark.to + shift });
    whole.text += text;
  }
  return whole;
}
