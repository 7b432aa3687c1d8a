import type { Cell, Client, Topic } from "../engine";
import { useStore } from "../state/context";
import { OriginLink } from "../ui/OriginLink";
import { Prose } from "../ui/Prose";
import { topics } from "./topics";

function cellOf(client: Client, topic: Topic): Cell | undefined {
  return client.summary?.find((cell) => cell.topic === topic);
}

/** A cell of group 0 does not apply to its tool, so it differs from nothing. */
function differs(client: Client, leader: Client, topic: Topic): boolean {
  const [own, leading] = [cellOf(client, topic)?.group, cellOf(leader, topic)?.group];
  return Boolean(own && leading && own !== leading);
}

/** How many tools end up elsewhere than the leading one. Reading other files to the same end does not count. */
export function countDissenters(clients: Client[], leader: Client): number {
  return clients.filter(
    (client) => client.ok !== leader.ok || topics.some(({ id }) => id !== "files" && differs(client, leader, id)),
  ).length;
}

/** Every tool's answer, with the cells that differ from the leading tool's marked and explained. */
export function EveryTool() {
  const store = useStore();
  const leader = store.client.value;
  const clients = store.report.value?.clients ?? [];
  if (!leader) return null;
  return (
    <div class="section tools">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="table-scroll" aria-label="Every tool" tabIndex={0}>
        <table class="table every-tool">
          <thead>
            <tr>
              <th scope="col">Tool</th>
              {topics.map(({ id, title }) => (
                <th key={id} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {clients.map((client) => (
            <ToolRows key={client.id} client={client} leader={leader} />
          ))}
        </table>
      </section>
      <p class="muted legend">≠ marks what differs from {leader.label}. Choose a tool to let its answer lead.</p>
    </div>
  );
}

/** The rules that part a tool from the leading one, or the leading one from the others. */
function rulesOf(client: Client, leader: Client, clients: Client[]): Set<string> {
  const current = clients.filter(({ legacy }) => !legacy);
  const others = client === leader ? current : [leader];
  // Where the leading tool alone goes its own way, its rule is the reason and the others' are noise.
  const leaderIsAlone = (id: Topic) =>
    current.every((other) => other === leader || (differs(other, leader, id) && !differs(other, client, id)));
  const parted = ({ id }: { id: Topic }) =>
    !leaderIsAlone(id) &&
    others.some((other) => differs(client, other, id) && (id !== "server" || other.ok || other === leader));
  const rules = new Set(topics.filter(parted).flatMap(({ id }) => cellOf(client, id)?.rule || []));
  // Where a tool fails, the rule for its server is its error, which the row shows anyway.
  if (!client.ok) rules.delete(cellOf(client, "server")?.rule ?? "");
  return rules;
}

function ToolRows({ client, leader }: { client: Client; leader: Client }) {
  const store = useStore();
  const rules = rulesOf(client, leader, store.report.value?.clients ?? []);
  const explained = rules.size > 0 || !client.ok;
  return (
    <tbody class={client === leader ? "leader" : ""} data-client={client.id}>
      <tr>
        <th scope="row" rowSpan={explained ? 2 : 1}>
          <button
            type="button"
            class="link"
            aria-pressed={client === leader}
            onClick={() => store.setView({ client: client.id })}
          >
            {client.label}
          </button>
          {!client.label.includes(client.version) && <span class="version">{client.version}</span>}
        </th>
        {topics.map(({ id, title }) => (
          <ToolCell key={id} title={title} cell={cellOf(client, id)} different={differs(client, leader, id)} />
        ))}
      </tr>
      {explained && (
        <tr>
          <td colSpan={topics.length} class="rules">
            {!client.ok && (
              <p>
                <span class="tag error">fails</span> <Prose text={client.error} />{" "}
                <OriginLink origin={client.errorOrigin} />
              </p>
            )}
            {[...rules].map((rule) => (
              <p key={rule}>
                <Prose text={rule} />
              </p>
            ))}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function ToolCell({ title, cell, different }: { title: string; cell?: Cell; different: boolean }) {
  return (
    <td class={different ? "differs" : ""} data-title={title}>
      <span>
        {different && (
          <span class="differs-sign" role="img" aria-label="differs">
            ≠
          </span>
        )}
        {cell?.text ? (
          <OriginLink origin={cell.origin}>
            <Prose text={cell.text} />
          </OriginLink>
        ) : (
          <span class="muted">–</span>
        )}
      </span>
    </td>
  );
}
