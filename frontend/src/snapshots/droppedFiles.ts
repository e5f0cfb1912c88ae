import { downloadZip } from "client-zip";
import { type FileWithPath, fromEvent } from "file-selector";

/** What a drop holds. A folder goes as one archive: an upload has no paths, and they tell logs from objects. */
export async function droppedFiles(event: DragEvent): Promise<File[]> {
  const files = (await fromEvent(event)) as FileWithPath[];
  const entries = files.map((input) => ({ input, name: (input.path ?? input.name).replace(/^\.?\//, "") }));
  const folder = entries.find(({ name }) => name.includes("/"))?.name.split("/")[0];
  return folder ? [new File([await downloadZip(entries).blob()], folder)] : files;
}
