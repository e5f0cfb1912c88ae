import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseAllDocuments,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

type Plain = Record<string, unknown>;

const IDENTITIES = ["name", "schedulerName", "topologyKey", "utilization"];

/** Kubernetes reads YAML 1.1, in which `on` is a boolean and `<<` merges. */
const OPTIONS = { version: "1.1" } as const;

/** The document that is the configuration, of however many the text has. */
export function parse(text: string): Document {
  const documents = parseAllDocuments(text, OPTIONS);
  const config = documents.find((each) => each.get("kind") === "KubeSchedulerConfiguration");
  return config ?? (documents.length === 1 ? documents[0]! : parseDocument("", OPTIONS));
}

/** `text`, changed to say `wanted`. What stays the same keeps its comments, order and quotes. */
export function rewrite(text: string, wanted: Plain): string {
  if (/^\s*\{\s*"/.test(text)) return `${JSON.stringify(wanted, null, 2)}\n`;
  const parsed = parse(text);
  const document = parsed.errors.length > 0 ? parse("") : parsed;
  document.contents = merge(document, document.contents, wanted) as Document["contents"];
  const indentSeq = !/^( *)[\w"']+:\s*\n\1- /m.test(text);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, indentSeq });
}

function merge(document: Document, node: unknown, wanted: unknown): unknown {
  // Nodes are met in the file's order, so an alias is compared with what its anchor has become.
  if (isNode(node) && isEqual(valueOf(document, node), wanted)) return node;
  if (isScalar(node) && typeof node.value === typeof wanted && wanted !== null) {
    return Object.assign(node, { value: wanted, source: undefined });
  }
  if (isMap(node) && isPlain(wanted) && !node.items.some(({ key }) => isScalar(key) && key.source === "<<")) {
    return mergeMap(document, node, wanted);
  }
  if (isSeq(node) && Array.isArray(wanted)) return mergeSeq(document, node, wanted);
  const { comment, commentBefore } = isNode(node) ? node : {};
  return Object.assign(document.createNode(wanted, { aliasDuplicateObjects: false }), { comment, commentBefore });
}

function mergeMap(document: Document, map: YAMLMap, wanted: Plain): YAMLMap {
  const keyOf = ({ key }: YAMLMap["items"][number]) => String(isScalar(key) ? key.value : key);
  if (map.items.length === 0) map.flow = false;
  // The server leaves out a field that is null.
  map.items = map.items.filter((pair) => Object.hasOwn(wanted, keyOf(pair)) || valueOf(document, pair.value) === null);
  for (const pair of map.items) {
    if (Object.hasOwn(wanted, keyOf(pair))) pair.value = merge(document, pair.value, wanted[keyOf(pair)]);
  }
  const present = new Set(map.items.map(keyOf));
  for (const [key, value] of Object.entries(wanted)) {
    if (!present.has(key)) map.add(document.createPair(key, value, { aliasDuplicateObjects: false }));
  }
  return map;
}

function mergeSeq(document: Document, seq: YAMLSeq, wanted: unknown[]): YAMLSeq {
  const old = seq.items;
  // The parser gives the first item's comment to the list; it must leave with the item.
  if (isNode(old[0]) && seq.commentBefore && !old[0].commentBefore) {
    [old[0].commentBefore, seq.commentBefore] = [seq.commentBefore, undefined];
  }
  const identities = old.map((item) => identityOf(valueOf(document, item)));
  const unused = new Set(old.keys());
  const take = (index: number) => (unused.delete(index) ? old[index] : undefined);
  const namesakes = wanted.map((item) => take(identities.indexOf(identityOf(item))));
  if (old.length === 0) seq.flow = false;
  // In a list of the same length, an item with no namesake was renamed.
  seq.items = namesakes.map((item, index) => item ?? (old.length === wanted.length ? take(index) : undefined));
  for (const [index, item] of wanted.entries()) seq.items[index] = merge(document, seq.items[index], item);
  return seq;
}

function identityOf(item: unknown): unknown {
  return isPlain(item) ? IDENTITIES.map((key) => item[key]).find((value) => value !== undefined) : item;
}

function valueOf(document: Document, node: unknown): unknown {
  if (!isNode(node)) return node;
  try {
    return (isAlias(node) ? node.resolve(document) : node)?.toJS(document);
  } catch {
    return undefined; // It uses an anchor that has been removed.
  }
}

function isPlain(value: unknown): value is Plain {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, i) => isEqual(each, b[i]));
  if (!isPlain(a) || !isPlain(b)) return a === b;
  return [...Object.keys(a), ...Object.keys(b)].every((key) => isEqual(a[key] ?? null, b[key] ?? null));
}
